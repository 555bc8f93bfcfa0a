import type { KeyboardEvent } from "react";

const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** How much a step aside counts against a step ahead. */
const ASIDE = 4;

/** A figure is one stop for Tab. Within it, an arrow key goes to the nearest button that way. */
export function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const direction = DIRECTIONS[event.key];
  if (!direction || !(event.target instanceof HTMLElement)) return;
  event.preventDefault();
  const [across, down] = direction;
  const from = event.target.getBoundingClientRect();
  let [nearest, least]: [HTMLElement | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
  for (const button of event.currentTarget.querySelectorAll("button")) {
    const to = button.getBoundingClientRect();
    const [x, y] = [to.right - from.right, to.bottom - from.bottom];
    const ahead = x * across + y * down;
    const distance = ahead + ASIDE * Math.abs(x * down + y * across);
    if (ahead > 1 && distance < least) [nearest, least] = [button, distance];
  }
  nearest?.focus();
}
