import { AudioLines, CircleHelp, Play } from "lucide-react";
import type { ReactNode } from "react";
import type { Source, SourceCard, VoicesView } from "../../../backend";
import { Button } from "../../../components";
import { player } from "../../../player/annotatePlayer";
import { NoNarrator } from "../../../source/NoNarrator";
import { jobs } from "../../../state/jobs";
import { notifyFailure } from "../../../state/notices";
import { useStore } from "../../../state/store";
import { narratorCommands as commands } from "./commands";
import { findNarrator, subjectOf } from "./finding";

/** Under the transcript: the next step towards knowing who speaks. */
export function NarratorPanel({ card, voices }: { card: SourceCard; voices: VoicesView }): ReactNode {
  const { source, missing } = card;
  const canSearch = source.facts?.has_sound && !missing && !source.no_narrator;
  const hasNarrator = voices.proposal === null && voices.spans.some(({ voice }) => voice === "narrator");
  return (
    <div className="stack small narrator-panel">
      {canSearch && <NextStep source={source} voices={voices} />}
      {!(canSearch && hasNarrator) && <NoNarrator source={source} />}
    </div>
  );
}

function NextStep({ source, voices }: { source: Source; voices: VoicesView }): ReactNode {
  const { proposal, is_searched, unsure, summary } = voices;
  const find = (like: number): unknown => findNarrator(source, [like]).catch(notifyFailure);
  if (useStore(jobs).some(({ subject }) => subject === subjectOf(source))) {
    return <p className="soft">Listening for voices…</p>;
  }
  if (!is_searched) {
    return (
      <>
        <Button icon={AudioLines} command={commands.find}>
          Find the narrator
        </Button>
        <p className="soft">
          Or press <kbd>Shift+V</kbd> where they speak.
        </p>
      </>
    );
  }
  if (proposal) {
    return (
      <>
        <strong>Is this the narrator?</strong>
        <div className="row">
          <Button icon={Play} onPress={() => player.playSpan(proposal)}>
            Listen
          </Button>
          <Button look="primary" onPress={() => find(Math.round((proposal.start_ns + proposal.end_ns) / 2))}>
            Yes
          </Button>
        </div>
        <p className="soft">
          If not, press <kbd>Shift+V</kbd> where the narrator speaks.
        </p>
      </>
    );
  }
  return (
    <>
      <p className="soft">{summary}</p>
      {unsure.length > 0 && (
        <>
          <Button look="primary" icon={CircleHelp} command={commands.nextUnsure}>
            Play the next unsure
          </Button>
          <p className="soft">
            Then <kbd>R</kbd> for narrator, <kbd>W</kbd> for work.
          </p>
        </>
      )}
      {voices.examples.length > 0 && (
        <Button
          look="quiet"
          label="Forget the other examples, and take the voice at the playhead"
          onPress={() => find(player.getState().timeNs)}
        >
          Start again from here
        </Button>
      )}
    </>
  );
}
