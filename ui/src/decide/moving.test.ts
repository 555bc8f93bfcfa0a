import { expect, test } from "vitest";
import { commandTable } from "../commands/table";
import "../player/commands";
import { decideCommands } from "./commands";
import { placeWithin, turned } from "./moving";

test("deciding on the last of a list leaves the one before it in hand", () => {
  expect([placeWithin(3, 3), placeWithin(-1, 3), placeWithin(1, 3), placeWithin(2, 0)]).toEqual([2, 0, 1, 0]);
});

test("groups go round in both directions", () => {
  const groups = ["a", "b", "c"];
  expect([turned(groups, "c", 1), turned(groups, "a", -1), turned(groups, "a", 1)]).toEqual(["a", "c", "b"]);
  expect(turned([], "a", 1)).toBe("a");
});

test("no key means two things, among these and those of the picture beside them", () => {
  const playing = commandTable.filter(({ group }) => group === "Playing");
  const keys = [...Object.values(decideCommands), ...playing].flatMap(({ keys = [], chords = [] }) => [
    ...keys,
    ...chords,
  ]);
  expect(keys).toContain("Space");
  expect(keys.filter((key, at) => keys.indexOf(key) !== at)).toEqual([]);
});
