/** Dragging and nudging a cover, which always stays inside the picture. */

import { type Cover, COVER_WHOLE as WHOLE } from "../../backend/bindings";

export type Point = { x: number; y: number };

/** Anything smaller could not be picked up again. */
export const SMALLEST = WHOLE / 100;

/** The lower third, where titles usually are. */
export const USUAL: Cover = { left: WHOLE * 0.1, top: WHOLE * 0.7, right: WHOLE * 0.9, bottom: WHOLE * 0.9 };

const within = (value: number, least: number, most: number): number =>
  Math.round(Math.max(least, Math.min(value, most)));

export function moved({ left, top, right, bottom }: Cover, by: Point): Cover {
  const [x, y] = [within(by.x, -left, WHOLE - right), within(by.y, -top, WHOLE - bottom)];
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

/** Moves the bottom right corner. */
export function resized(cover: Cover, by: Point): Cover {
  const right = within(Math.max(cover.right + by.x, cover.left + SMALLEST), 0, WHOLE);
  const bottom = within(Math.max(cover.bottom + by.y, cover.top + SMALLEST), 0, WHOLE);
  return { ...cover, right, bottom };
}

/** The rectangle with these opposite corners. */
export function between(one: Point, other: Point): Cover {
  const edges = (a: number, b: number): [number, number] => {
    const low = within(Math.min(a, b), 0, WHOLE - SMALLEST);
    return [low, within(Math.max(a, b), low + SMALLEST, WHOLE)];
  };
  const [[left, right], [top, bottom]] = [edges(one.x, other.x), edges(one.y, other.y)];
  return { left, top, right, bottom };
}
