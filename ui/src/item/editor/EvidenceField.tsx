import { Play, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Clip, Span } from "../../backend";
import { useCommands } from "../../commands";
import { Button } from "../../components";
import { usePlayerState } from "../../player";
import { player } from "../../player/annotatePlayer";
import { FRAME_SLACK_NS } from "../../player/spans";
import { useClips } from "../../source/queries";
import { clock } from "../../text";
import { itemCommands } from "../commands";
import type { Editor } from "./useEditing";

/** `playable` is false while the media is missing. */
export function EvidenceField({
  editor: { item, apply },
  playable,
}: {
  editor: Editor;
  playable: boolean;
}): ReactNode {
  const marks = usePlayerState(player, (state) => state.marks);
  const span = item.evidence?.span;
  const otherMarks =
    playable && marks !== null && (marks.start_ns !== span?.start_ns || marks.end_ns !== span.end_ns);
  useCommands(itemCommands, {
    useMarks:
      otherMarks &&
      (() => apply((item) => ({ ...item, evidence: { stream: player.getState().stream, span: marks } }))),
  });

  const run = clipRun(useClips(item.source), span);
  const time = (ns: number): string => (playable ? player.formatTime(ns) : clock(ns));
  // A time becomes a timecode once the index has reached it.
  const times = usePlayerState(player, () => span && `${time(span.start_ns)} – ${time(span.end_ns)}`);
  return (
    <div className="field">
      <span className="label">Evidence</span>
      <div className="row evidence">
        {span ? (
          <>
            <Button
              icon={Play}
              label="Play the evidence"
              isDisabled={!playable}
              onPress={() => player.playSpan(span)}
            >
              <span data-testid="evidence">{times}</span>
            </Button>
            <Button
              icon={X}
              label="Clear the evidence"
              onPress={() => apply((item) => ({ ...item, evidence: null }))}
            />
          </>
        ) : (
          <span className="soft">
            The whole file.{" "}
            {playable && !otherMarks && (
              <>
                Mark a span with <kbd>I</kbd> and <kbd>O</kbd>.
              </>
            )}
          </span>
        )}
        {run && <span className="small faint">{run}</span>}
        {otherMarks && <Button command={itemCommands.useMarks}>Use marks</Button>}
      </div>
    </div>
  );
}

/** "Clips 3–5", where the span is a run of whole clips. */
function clipRun(clips: Clip[], span: Span | undefined): string | null {
  const at = (edge: keyof Span): number =>
    clips.findIndex((clip) => span && Math.abs(clip.span[edge] - span[edge]) <= FRAME_SLACK_NS);
  const [first, last] = [at("start_ns"), at("end_ns")];
  return first < 0 || last < first ? null : first === last ? `Clip ${first}` : `Clips ${first}–${last}`;
}
