/** Walking through the places where the model can't say who speaks. */

import { backend, type SourceId, type Span, type Voice } from "../../../backend";
import { player } from "../../../player/annotatePlayer";
import { write } from "../../../state/project";

/** A word alone is hard to place, so a little is played on either side. */
const AROUND_NS = 3e8;
/** Playing starts and stops on whole frames. */
const NEAR_NS = AROUND_NS + 2e8;

/** The one that was played last, which is meant even where two are near the playhead. */
let played: Span | null = null;

export function unsureAtPlayhead(unsure: Span[]): Span | undefined {
  const { timeNs } = player.getState();
  const isWithin = ({ start_ns, end_ns }: Span, slack: number): boolean =>
    start_ns - slack <= timeNs && timeNs < end_ns + slack;
  return (
    unsure.find((span) => span.start_ns === played?.start_ns && isWithin(span, NEAR_NS)) ??
    unsure.find((span) => isWithin(span, 0))
  );
}

/** After the last comes the first. */
export function playNextUnsure(unsure: Span[]): void {
  const after = unsureAtPlayhead(unsure)?.start_ns ?? player.getState().timeNs;
  played = unsure.find(({ start_ns }) => start_ns > after) ?? unsure[0] ?? null;
  if (played)
    player.playSpan({
      start_ns: Math.max(0, played.start_ns - AROUND_NS),
      end_ns: played.end_ns + AROUND_NS,
    });
}

/** Marks one, and goes on to the next. */
export async function settle(source: SourceId, span: Span, voice: Voice): Promise<void> {
  const after = await write(() => backend.markVoice(source, span, voice).then(() => backend.voices(source)));
  if (after) playNextUnsure(after.unsure);
}
