import { expect, test } from "vitest";
import { type Estimate, estimateShapes } from "./shapes";

const MEAN: Estimate = { value: 3, interval: [2, 4], scale: [1, 5], references: [1], standsOut: false };

test("an estimate is a dot on its interval, placed along the scale", () => {
  expect(estimateShapes(MEAN, 20)).toMatchObject([
    { area: { x: "0%", height: 20 } },
    { area: { x: "25%", width: "50%" } },
    { x: "50%", y: 10, isFilled: false },
  ]);
});

test("an interval stops at the ends of the scale", () => {
  expect(estimateShapes({ ...MEAN, interval: [-3, 9] }, 20)[1]).toMatchObject({
    area: { x: "0%", width: "100%" },
  });
});

test("what was not measured is not drawn as the lowest value", () => {
  expect(estimateShapes({ ...MEAN, value: null, interval: null, references: [] }, 20)).toEqual([]);
});
