/** Which edge of a cue the pointer can take, and where it lands. */

import type { Cue, Edge, Span } from "../../backend";
import { clamp, MS } from "../frameTable";
import { type Scene, timeAt, xOf } from "./scene";

const GRIP_PX = 5;
const SNAP_PX = 4;
/** A narrower cue would be all edges, and a click meant for the playhead would move one. */
const NARROWEST_PX = 16;
/** The backend decides how far an edge goes. This lets the drag show it. */
const SHORTEST_NS = 100 * MS;

export type Grip = { cue: Cue; edge: Edge };
type Stage = Pick<Scene, "view" | "width" | "lanes" | "cues">;

export const timeOf = ({ cue, edge }: Grip): number => cue.span[`${edge}_ns`];

export function hasGrips(scene: Stage, { span }: Cue): boolean {
  return xOf(scene, span.end_ns) - xOf(scene, span.start_ns) >= NARROWEST_PX;
}

/** In the Cues lane any cue's edge; on the waveform, where people also scrub, only those of the `current` cue. */
export function gripAt(scene: Stage, current: Cue | undefined, x: number, y: number): Grip | null {
  const lane = scene.lanes.findLast(({ top }) => top <= y)?.name;
  const cues = lane === "cues" ? scene.cues : lane === "sound" && current ? [current] : [];
  const grips = cues
    .filter((cue) => hasGrips(scene, cue))
    .flatMap((cue): Grip[] => [
      { cue, edge: "start" },
      { cue, edge: "end" },
    ])
    .filter((grip) => Math.abs(xOf(scene, timeOf(grip)) - x) <= GRIP_PX);
  // Where two cues meet: the one whose edges are shown, or else the one that the pointer is in.
  const isInside = (grip: Grip): boolean => x >= xOf(scene, timeOf(grip)) === (grip.edge === "start");
  return grips.find(({ cue }) => cue.id === current?.id) ?? grips.find(isInside) ?? grips[0] ?? null;
}

/** The cue's span with its edge at `x`. Unless it is `free`, the edge snaps to the neighbour's. */
export function draggedSpan(scene: Stage, grip: Grip, x: number, free: boolean): Span {
  const { span } = grip.cue;
  const others = scene.cues.filter(({ id }) => id !== grip.cue.id).map((cue) => cue.span);
  const landing = (stops: number[]): number =>
    stops.find((stop) => !free && Math.abs(xOf(scene, stop) - x) <= SNAP_PX) ??
    Math.round(timeAt(scene, clamp(x, 0, scene.width)) / MS) * MS;
  if (grip.edge === "start") {
    const before = others.filter(({ end_ns }) => end_ns <= span.start_ns).toReversed();
    const earliest = before.reduce(
      (most, one) => Math.max(most, Math.min(one.end_ns, one.start_ns + SHORTEST_NS)),
      0,
    );
    const latest = Math.max(span.start_ns, span.end_ns - SHORTEST_NS);
    return { ...span, start_ns: clamp(landing(before.map(({ end_ns }) => end_ns)), earliest, latest) };
  }
  const after = others.filter(({ start_ns }) => start_ns >= span.end_ns);
  const latest = after.reduce(
    (least, one) => Math.min(least, Math.max(one.start_ns, one.end_ns - SHORTEST_NS)),
    Infinity,
  );
  const earliest = Math.min(span.end_ns, span.start_ns + SHORTEST_NS);
  return { ...span, end_ns: clamp(landing(after.map(({ start_ns }) => start_ns)), earliest, latest) };
}
