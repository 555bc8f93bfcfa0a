import { expect, test } from "vitest";
import { between, moved, resized } from "./covers";

const cover = { left: 1000, top: 7000, right: 9000, bottom: 9000 };

test("a cover stops at the edge and keeps its size", () => {
  expect(moved(cover, { x: -5000, y: 5000 })).toEqual({ left: 0, top: 8000, right: 8000, bottom: 10000 });
});

test("a cover never shrinks to nothing or leaves the picture", () => {
  expect(resized(cover, { x: -20000, y: 20000 })).toEqual({ ...cover, right: 1100, bottom: 10000 });
  const backwards = between({ x: 12000, y: 500.4 }, { x: 10000, y: -40 });
  expect(backwards).toEqual({ left: 9900, top: 0, right: 10000, bottom: 500 });
});
