import { expect, test } from "vitest";
import type { LabelAnswer, SheetLabel } from "../../backend";
import { afterAnswer, passes } from "./answers";
import type { Filter } from "./view";

test("a shot is asked about every pinned subclass before the next one comes", () => {
  const pinned = ["size", "pan", "tilt"];
  expect(afterAnswer("size", pinned)).toEqual({ subclass: "pan", movesOn: false });
  expect(afterAnswer("tilt", pinned)).toEqual({ subclass: "size", movesOn: true });
  expect(afterAnswer("pan", pinned, (id) => id === "tilt")).toEqual({ subclass: "size", movesOn: true });
  expect(afterAnswer("lens", pinned)).toEqual({ subclass: "lens", movesOn: true });
});

test("a shot in dispute is listed under neither of its terms", () => {
  const filters: Filter[] = ["unlabelled", "cant_tell", "none", "differ", "term a", "term b"];
  const listed = (agreed: LabelAnswer | null, ...answers: LabelAnswer[]): Filter[] => {
    const label: SheetLabel = {
      subclass: "s",
      mine: null,
      agreed,
      opinions: answers.map((one) => ["", one]),
    };
    return filters.filter((filter) => passes(filter, label));
  };
  const [a, b] = [{ terms: ["a"] }, { terms: ["b"] }];
  expect(listed(null, a, b)).toEqual(["differ"]);
  expect(listed(b, a, b, b)).toEqual(["differ", "term b"]);
  expect(listed(a, a, a)).toEqual(["term a"]);
  expect([listed("cant_tell"), listed({ terms: [] })]).toEqual([["cant_tell"], ["none"]]);
});
