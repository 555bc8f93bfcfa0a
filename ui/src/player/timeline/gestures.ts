/** What is under the pointer, and where a dragged edge lands. */

import type { Cue, Span } from "../../backend";
import { clamp } from "../frameTable";
import { type Cut, type End, nearestEnd, transitionAt } from "../shots";
import { type Scene, timeAt, xOf } from "./scene";

const GRIP_PX = 5;
const SNAP_PX = 8;

/** What a drag does at each new place, and when it is let go. */
export type Drag = { move: (x: number, free: boolean) => void; end?: () => void };

export type Hit =
  /** `anchor` is the frame boundary of the edge that stays. */
  | { kind: "edge"; anchor: number }
  | { kind: "cut"; cut: Cut; end: End | "both" }
  | { kind: "transition"; cut: Cut }
  | { kind: "evidence"; id: string }
  | { kind: "clip"; index: number }
  | { kind: "cue"; cue: Cue }
  | { kind: "time" };

function nearest(scene: Scene, edges: number[], x: number, reach: number): number | undefined {
  let [best, least]: [number | undefined, number] = [undefined, reach];
  for (const edge of edges) {
    const distance = Math.abs(xOf(scene, scene.table.timeOf(edge)) - x);
    if (distance < least) [best, least] = [edge, distance];
  }
  return best;
}

/** The frame boundaries that a span has once it is marked. */
function edgesOf({ table }: Scene, span: Span): [number, number] {
  const [first, last] = table.framesOf(span);
  return [first, last + 1];
}

function cutEdges({ cuts }: Scene): number[] {
  return cuts.flatMap(({ start, end }) => [start, end]);
}

export function hitAt(scene: Scene, x: number, y: number): Hit {
  const lane = scene.lanes.findLast(({ top }) => top <= y)?.name;
  const time = timeAt(scene, x);
  const holds = ({ span }: { span: Span }): boolean => span.start_ns <= time && time < span.end_ns;

  const cutEdge = lane === "shots" ? nearest(scene, cutEdges(scene), x, GRIP_PX) : undefined;
  const gripped = cutEdge === undefined ? undefined : nearestEnd(scene.cuts, cutEdge);
  if (gripped) return { kind: "cut", ...gripped };
  if (scene.marks) {
    const [start, end] = edgesOf(scene, scene.marks);
    const edge = nearest(scene, [start, end], x, GRIP_PX);
    if (edge !== undefined) return { kind: "edge", anchor: edge === start ? end : start };
  }
  // Of spans that overlap, the shortest, which would otherwise be out of reach.
  const length = ({ span }: { span: Span }): number => span.end_ns - span.start_ns;
  const [evidence] =
    lane === "evidence" ? scene.evidence.filter(holds).sort((one, other) => length(one) - length(other)) : [];
  if (evidence) return { kind: "evidence", id: evidence.id };
  const transition = lane === "shots" ? transitionAt(scene.cuts, scene.table.frameAt(time)) : undefined;
  if (transition) return { kind: "transition", cut: transition };
  const clip = lane === "clips" ? scene.clips.find(holds) : undefined;
  if (clip) return { kind: "clip", index: clip.index };
  const cue = lane === "cues" ? scene.cues.find(holds) : undefined;
  return cue ? { kind: "cue", cue } : { kind: "time" };
}

/** The frame boundary for an edge dragged to `x`: a cut or the edge of a cue or clip if one is close, else the nearest. */
export function snapped(scene: Scene, x: number, free: boolean): number {
  const plain = scene.table.nearestEdge(timeAt(scene, clamp(x, 0, scene.width)));
  if (free) return plain;
  const [from, to] = [timeAt(scene, x - 2 * SNAP_PX), timeAt(scene, x + 2 * SNAP_PX)];
  const near = [...scene.cues, ...scene.clips].filter(({ span }) => span.start_ns < to && span.end_ns > from);
  return (
    nearest(scene, [...cutEdges(scene), ...near.flatMap(({ span }) => edgesOf(scene, span))], x, SNAP_PX) ??
    plain
  );
}
