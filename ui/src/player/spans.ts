import type { Span } from "../backend";

/** A cue or a clip. Lists of them are in order of their starts. */
export type Timed = { span: Span };

/** A cue can start between two frames, and the frame that shows it then starts a little earlier. */
export const FRAME_SLACK_NS = 45e6;

/** The last to have started by `timeNs`; -1 before the first. */
export function lastStarted(rows: Timed[], timeNs: number): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((rows[middle]?.span.start_ns ?? 0) <= timeNs) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** All that the rows from one place to another cover, in either direction. */
export function spanOf(rows: Timed[], from: number, to: number): Span {
  const spans = rows.slice(Math.min(from, to), Math.max(from, to) + 1).map(({ span }) => span);
  return {
    start_ns: spans[0]?.start_ns ?? 0,
    end_ns: spans.reduce((end, { end_ns }) => Math.max(end, end_ns), 0),
  };
}

export function isMarked({ span: { start_ns, end_ns } }: Timed, marks: Span | null): boolean {
  return (
    marks !== null && start_ns + FRAME_SLACK_NS >= marks.start_ns && (start_ns + end_ns) / 2 < marks.end_ns
  );
}
