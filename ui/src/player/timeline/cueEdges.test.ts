import { expect, test } from "vitest";
import type { Cue, Edge } from "../../backend";
import { SECOND } from "../frameTable";
import { draggedSpan, gripAt } from "./cueEdges";
import { lanesFor } from "./scene";

const cue = (id: string, start: number, end: number): Cue =>
  ({ id, span: { start_ns: start * SECOND, end_ns: end * SECOND } }) as Cue;
const [first, second, tiny] = [cue("first", 1, 2), cue("second", 2, 4), cue("tiny", 5, 5.125)];
const lanes = lanesFor(true, true, false);
/** A second is a hundred pixels. */
const scene = { view: { start: 0, length: 10 * SECOND }, width: 1000, lanes, cues: [first, second, tiny] };

function taken(lane: string, x: number, current?: Cue): string | null {
  const grip = gripAt(scene, current, x, lanes.find(({ name }) => name === lane)?.top ?? 0);
  return grip && `${grip.edge} of ${grip.cue.id}`;
}

test("the waveform offers the current cue's edges, and the Cues lane those of any cue that is wide enough", () => {
  expect([198, 202, 400, 300, 500].map((x) => taken("cues", x))).toEqual([
    "end of first",
    "start of second",
    "end of second",
    null,
    null,
  ]);
  expect([100, 198, 400].map((x) => taken("sound", x, second))).toEqual([
    null,
    "start of second",
    "end of second",
  ]);
  expect(taken("film", 400, second)).toBeNull();
});

test("an edge snaps to its neighbour, and swallows neither that nor its own cue", () => {
  const lands = (edge: Edge, x: number, free = false): number =>
    draggedSpan(scene, { cue: second, edge }, x, free)[`${edge}_ns`] / SECOND;
  expect([lands("end", 450), lands("end", 497), lands("end", 497, true)]).toEqual([4.5, 5, 4.97]);
  expect([lands("end", 900), lands("end", 0), lands("start", 0), lands("start", 900)]).toEqual([
    5.025, 2.1, 1.1, 3.9,
  ]);
});
