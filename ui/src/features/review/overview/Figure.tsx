import type { ReactNode } from "react";
import type { ItemQuery } from "../../../backend";
import { ALL_ITEMS, goTo, itemQuery } from "../../../state/place";

export function showItems(query: Partial<ItemQuery>): void {
  itemQuery.set({ ...ALL_ITEMS, ...query });
  goTo("items");
}

/** A number that opens what it counts. */
export function Figure({
  number,
  label,
  open,
}: {
  number: number;
  label: string;
  open: () => void;
}): ReactNode {
  if (number === 0) return <span className="overview-figure faint">–</span>;
  return (
    <button type="button" className="overview-figure" aria-label={`${label}: ${number}`} onClick={open}>
      {number.toLocaleString("en")}
    </button>
  );
}
