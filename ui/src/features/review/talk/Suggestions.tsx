import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import {
  backend,
  type ChoiceId,
  type Difference,
  newId,
  type ReviewSheet,
  type SuggestionView,
} from "../../../backend";
import {
  Badge,
  Button,
  Checkbox,
  FormDialog,
  GrowingText,
  TextField,
  useDialogState,
} from "../../../components";
import { write } from "../../../state/project";

export function Differences({ differences }: { differences: Difference[] }): ReactNode {
  return differences.map(({ about, before, after }) => (
    <p key={`${about} ${before} ${after}`} className="review-change selectable" dir="auto">
      <span className="label">{about}</span> {before && <del>{before}</del>} {after && <ins>{after}</ins>}
    </p>
  ));
}

const STATES = { open: "Open", accepted: "Accepted", declined: "Declined" };

export function Suggestions({
  suggestions,
  mayDecide,
}: {
  suggestions: SuggestionView[];
  mayDecide: boolean;
}): ReactNode {
  if (suggestions.length === 0) return null;
  return (
    <ul className="threads suggestions" aria-label="Suggestions">
      {suggestions.map(({ id, author, reason, state, differences, is_new }) => (
        <li key={id} data-resolved={state !== "open" || undefined}>
          <div className="row small">
            <bdi className="label grow one-line">{author} suggests</bdi>
            {is_new && <Badge tone="accent">New</Badge>}
            <Badge tone={state === "accepted" ? "good" : "plain"}>{STATES[state]}</Badge>
          </div>
          <Differences differences={differences} />
          {reason && (
            <p dir="auto" className="soft selectable">
              {reason}
            </p>
          )}
          {mayDecide && state === "open" && (
            <div className="row">
              <Button onPress={() => write(() => backend.decideSuggestion(id, true))}>Accept the edit</Button>
              <Button look="quiet" onPress={() => write(() => backend.decideSuggestion(id, false))}>
                Decline
              </Button>
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

type Option = [id: ChoiceId, text: string, isKey: boolean];

export function SuggestDialog({ sheet }: { sheet: ReviewSheet }): ReactNode {
  const name = ["suggest", sheet.item, sheet.version];
  const [stem, setStem] = useDialogState([...name, "stem"], sheet.stem);
  const [reason, setReason] = useDialogState([...name, "reason"], "");
  const [options, setOptions] = useDialogState<Option[]>([...name, "options"], () =>
    sheet.options.map(([id, text]) => [id, text, sheet.keys?.includes(id) ?? false]),
  );
  const markKey = (at: number, isKey: boolean): void =>
    setOptions(
      options.map(([id, text, was], place) => [id, text, place === at ? isKey : was && sheet.multi_select]),
    );
  return (
    <FormDialog
      title="Suggest an edit"
      verb="Suggest"
      wide
      save={() => backend.suggest({ item: sheet.item, stem, options, reason })}
    >
      <p className="soft">
        Nothing changes until the author or the lead accepts it. Empty an option to remove it.
      </p>
      <GrowingText label="Question" value={stem} onChange={setStem} autoFocus />
      {options.map(([id, text, isKey], at) => (
        <div key={id} className="row">
          <kbd>{at + 1}</kbd>
          <GrowingText
            className="grow"
            label={`Option ${at + 1}`}
            value={text}
            onChange={(typed) => setOptions(options.with(at, [id, typed, isKey]))}
          />
          <Checkbox checked={isKey} onChange={(on) => markKey(at, on)}>
            Right
          </Checkbox>
        </div>
      ))}
      <div>
        <Button look="quiet" icon={Plus} onPress={() => setOptions([...options, [newId(), "", false]])}>
          Add an option
        </Button>
      </div>
      <TextField label="Why?" value={reason} onChange={setReason} spellCheck />
    </FormDialog>
  );
}
