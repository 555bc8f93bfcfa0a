import { expect, test } from "vitest";
import { type Cut, hardCut, moved, nearestEnd, shotAround, shotNumber, transitionAt } from "./shots";

const [opening, dissolve, closing]: [Cut, Cut, Cut] = [
  { start: 0, end: 5 },
  { start: 40, end: 50 },
  { start: 90, end: 100 },
];
const CUTS = [opening, hardCut(20), dissolve, closing];

test("a shot has none of a transition's frames", () => {
  const shots = [0, 19, 20, 39, 40, 50, 99].map((frame) => shotAround(CUTS, frame, 100).join("-"));
  expect(shots).toEqual(["5-19", "5-19", "20-39", "20-39", "50-89", "50-89", "50-89"]);
  expect([0, 20, 45, 99].map((frame) => shotNumber(CUTS, frame, 100))).toEqual([1, 2, 3, 3]);
  expect([20, 49, 50].map((frame) => transitionAt(CUTS, frame))).toEqual([undefined, dissolve, undefined]);
});

test("either end of a transition moves, and stops short of the next cut", () => {
  expect(nearestEnd(CUTS, 43)).toEqual({ cut: dissolve, end: "start" });
  expect(nearestEnd(CUTS, 25)).toEqual({ cut: hardCut(20), end: "both" });
  expect(moved(CUTS, dissolve, "start", 3, 100)).toEqual({ start: 21, end: 50 });
  expect(moved(CUTS, dissolve, "end", 40, 100)).toEqual(hardCut(40));
  expect(moved(CUTS, hardCut(20), "both", 70, 100)).toEqual(hardCut(39));
  expect(moved(CUTS, hardCut(20), "end", 12, 100)).toEqual({ start: 12, end: 20 });
});
