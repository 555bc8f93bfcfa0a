/** Shots in frames, as the cuts and transitions between them leave them. */

import { clamp } from "./frameTable";

/** The frames from `start` up to `end` belong to neither shot. In a hard cut there are none. */
export type Cut = { start: number; end: number };

export type End = keyof Cut;

export const hardCut = (frame: number): Cut => ({ start: frame, end: frame });

export function isSameCut(one: Cut | null, other: Cut | null): boolean {
  return one?.start === other?.start && one?.end === other?.end;
}

/** How many cuts begin at or before `frame`. A transition's frames so count with the shot that follows. */
export function cutsUpTo(cuts: Cut[], frame: number): number {
  let [low, high] = [0, cuts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((cuts[middle] as Cut).start <= frame) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The dissolve, wipe or fade that holds `frame`. */
export function transitionAt(cuts: Cut[], frame: number): Cut | undefined {
  const cut = cuts[cutsUpTo(cuts, frame) - 1];
  return cut && frame < cut.end ? cut : undefined;
}

/** The first and last frame of the shot that holds `frame`, or that follows the transition which does. */
export function shotAround(cuts: Cut[], frame: number, frameCount: number): [number, number] {
  const passed = cutsUpTo(cuts, frame);
  // No shot follows a closing fade.
  const before = cuts[passed - 1]?.end === frameCount ? passed - 1 : passed;
  return [cuts[before - 1]?.end ?? 0, (cuts[before]?.start ?? frameCount) - 1];
}

/** From 1. An opening fade has no shot before it. */
export function shotNumber(cuts: Cut[], frame: number, frameCount: number): number {
  return cutsUpTo(cuts, shotAround(cuts, frame, frameCount)[0]) + (cuts[0]?.start === 0 ? 0 : 1);
}

/** The cut with one end, or with both, at `frame`, as far as that leaves its neighbours a frame of shot. */
export function moved(cuts: Cut[], cut: Cut, end: End | "both", frame: number, frameCount: number): Cut {
  const at = cuts.findIndex((other) => isSameCut(other, cut));
  const earliest = (cuts[at - 1]?.end ?? (end === "both" ? 0 : -1)) + 1;
  const latest = (cuts[at + 1]?.start ?? frameCount + (end === "both" ? 0 : 1)) - 1;
  if (end === "both") return hardCut(clamp(frame, earliest, latest));
  const ends = [clamp(frame, earliest, latest), cut[end === "start" ? "end" : "start"]];
  return { start: Math.min(...ends), end: Math.max(...ends) };
}

/** The cut that has an end nearest to `frame`, and which end that is. */
export function nearestEnd(cuts: Cut[], frame: number): { cut: Cut; end: End | "both" } | undefined {
  const distance = (cut: Cut, end: End): number => Math.abs(cut[end] - frame);
  const least = (cut: Cut): number => Math.min(distance(cut, "start"), distance(cut, "end"));
  const [cut] = cuts.toSorted((one, other) => least(one) - least(other));
  if (cut === undefined) return undefined;
  if (cut.start === cut.end) return { cut, end: "both" };
  return { cut, end: distance(cut, "start") < distance(cut, "end") ? "start" : "end" };
}
