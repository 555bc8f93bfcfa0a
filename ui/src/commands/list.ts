/** The keys that every list and grid shares. */

import { useState } from "react";
import { useCommands } from "./dispatch";
import { defineCommands } from "./table";

export const listCommands = defineCommands("Lists", {
  search: { title: "Search", keys: ["/"], chords: ["Ctrl+F"] },
  move: {
    title: "Move",
    keys: ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "PageUp", "PageDown", "Home", "End"],
    shownAs: "← ↑ ↓ →",
    repeats: true,
    keysOnly: true,
  },
  open: { title: "Open the selected one", keys: ["Enter"] },
  remove: { title: "Remove the selected one", keys: ["Delete"] },
});

const ROWS_A_PAGE = 15;

type List = { length: number; columns?: number; start?: number; reveal: (at: number) => void };

/** A position in a list that the arrow keys move, wherever the focus is. */
export function useListCursor({
  length,
  columns = 1,
  start = 0,
  reveal,
}: List): [number, (at: number) => void] {
  const [wanted, setWanted] = useState(start);
  const within = (at: number): number => Math.max(0, Math.min(at, length - 1));
  const across = columns > 1 ? 1 : 0;
  const steps: Record<string, number> = {
    ArrowUp: -columns,
    ArrowDown: columns,
    ArrowLeft: -across,
    ArrowRight: across,
    PageUp: -ROWS_A_PAGE,
    PageDown: ROWS_A_PAGE,
    Home: -length,
    End: length,
  };
  const moveTo = (at: number): void => {
    setWanted(within(at));
    reveal(within(at));
  };
  useCommands(listCommands, { move: (key) => moveTo(within(wanted) + (steps[key] ?? 0)) });
  return [within(wanted), moveTo];
}
