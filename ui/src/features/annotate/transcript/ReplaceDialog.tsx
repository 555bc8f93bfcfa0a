import "./replace.css";

import { Fragment, type ReactNode, useState } from "react";
import { backend, type CueId, type CueReplacement, type MatchedCue, type SourceId } from "../../../backend";
import { Button, Checkbox, closeDialog, FormDialog, TextField, useDialogState } from "../../../components";
import { notify } from "../../../state/notices";
import { useProjectQuery } from "../../../state/project";
import { clock, count } from "../../../text";
import { showMoment } from "./showMoment";

const LISTED_AT_A_TIME = 100;

export function ReplaceDialog({ source }: { source: SourceId }): ReactNode {
  const [replacement, setReplacement] = useDialogState<CueReplacement>(["replace in cues", source], {
    find: "",
    with: "",
    match_case: false,
    inside_words: false,
    source,
    except: [],
  });
  const [mostListed, setMostListed] = useState(LISTED_AT_A_TIME);
  const change = (fields: Partial<CueReplacement>): void => setReplacement((now) => ({ ...now, ...fields }));
  const choose = (id: CueId, chosen: boolean): void =>
    change({
      except: chosen ? replacement.except.filter((other) => other !== id) : [...replacement.except, id],
    });
  const { data: preview, isPlaceholderData: isOutdated } = useProjectQuery(
    ["cue"],
    ["replacement", replacement, mostListed],
    async () => (replacement.find.trim() === "" ? null : backend.previewReplacement(replacement, mostListed)),
    { keepPrevious: true },
  );
  const matches = count(preview?.matches ?? 0, "match", "matches");

  return (
    <FormDialog
      title="Find and replace"
      wide
      verb={`${replacement.with === "" ? "Remove" : "Replace"} ${matches}`}
      isReady={!isOutdated && !!preview?.matches}
      save={async () =>
        notify(`Replaced ${count(await backend.replaceInCues(replacement), "match", "matches")}`)
      }
    >
      <div className="replace-fields">
        <TextField
          label="Find"
          autoFocus
          value={replacement.find}
          onChange={(find) => change({ find, except: [] })}
        />
        <TextField
          label="Replace with"
          value={replacement.with}
          onChange={(text) => change({ with: text })}
        />
      </div>
      <div className="row replace-options">
        <Checkbox checked={replacement.match_case} onChange={(match_case) => change({ match_case })}>
          Match case
        </Checkbox>
        <Checkbox checked={replacement.inside_words} onChange={(inside_words) => change({ inside_words })}>
          Also inside words
        </Checkbox>
        <Checkbox
          checked={replacement.source === null}
          onChange={(all) => change({ source: all ? null : source })}
        >
          In all transcripts
        </Checkbox>
        <output className="grow soft small">
          {preview && `${matches} in ${count(preview.cues, "cue")}`}
        </output>
      </div>
      <div className="replace-matches">
        {preview?.listed.map((cue) => (
          <Match
            key={cue.id}
            cue={cue}
            replacement={replacement}
            onChoose={(chosen) => choose(cue.id, chosen)}
          />
        ))}
        {!preview?.found && (
          <p className="soft">
            {preview ? "No cue would change." : "The cues that would change are listed here."}
          </p>
        )}
        {preview && preview.found > preview.listed.length && (
          <Button look="quiet" onPress={() => setMostListed(mostListed + LISTED_AT_A_TIME)}>
            Show more of the {count(preview.found, "cue")}
          </Button>
        )}
      </div>
    </FormDialog>
  );
}

type MatchProps = { cue: MatchedCue; replacement: CueReplacement; onChoose: (chosen: boolean) => void };

function Match({ cue, replacement, onChoose }: MatchProps): ReactNode {
  const isChosen = !replacement.except.includes(cue.id);
  const show = (): Promise<void> => {
    closeDialog();
    return showMoment(cue.source, cue.span.start_ns);
  };
  return (
    <div className="row replace-match">
      <Checkbox checked={isChosen} onChange={onChoose}>
        <span dir="auto">
          {cue.parts.map((part, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a part has nothing but its place.
            <Fragment key={at}>
              {at % 2 === 1 && isChosen ? (
                <>
                  <del>{part}</del>
                  <ins>{replacement.with}</ins>
                </>
              ) : (
                part
              )}
            </Fragment>
          ))}
        </span>
      </Checkbox>
      <Button look="quiet" className="small" label="Go to this cue" onPress={show}>
        {replacement.source === null && <bdi className="one-line">{cue.source_name}</bdi>}
        {clock(cue.span.start_ns)}
      </Button>
    </div>
  );
}
