import { expect, test } from "vitest";
import { lastStarted, spanOf } from "./spans";

const cues = [
  [10, 90],
  [20, 30],
  [50, 60],
].map(([start_ns, end_ns]) => ({ span: { start_ns, end_ns } }));

test("the current cue is the last to have started", () => {
  expect([0, 10, 19, 20, 999].map((time) => lastStarted(cues, time))).toEqual([-1, 0, 0, 1, 2]);
});

test("a selection covers a long cue that others overlap, whichever way it was dragged", () => {
  expect(spanOf(cues, 2, 0)).toEqual({ start_ns: 10, end_ns: 90 });
});
