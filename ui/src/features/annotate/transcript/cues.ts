import type { Cue, Span } from "../../../backend";

/** The last of the cues, which are in order, to have started by `timeNs`; -1 before the first. */
export function lastStarted(cues: Cue[], timeNs: number): number {
  let [low, high] = [0, cues.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((cues[middle]?.span.start_ns ?? 0) <= timeNs) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** All that the cues from one place to another cover, in either direction. */
export function spanOf(cues: Cue[], from: number, to: number): Span {
  const spans = cues.slice(Math.min(from, to), Math.max(from, to) + 1).map(({ span }) => span);
  return {
    start_ns: spans[0]?.start_ns ?? 0,
    end_ns: spans.reduce((end, { end_ns }) => Math.max(end, end_ns), 0),
  };
}
