import { whenProjectChanges } from "../state/project";
import { Store, useStore } from "../state/store";
import { placeWithin } from "./moving";

export type Cursor = { at: number; total: number; step: (by: number) => void };

/** Where each list was left, by what it lists. */
const places = new Store<Record<string, number>>({});

whenProjectChanges(() => places.set({}));

/** A place in a list, which outlasts a visit to another workspace. */
export function useCursor(listing: string, total: number): Cursor {
  const at = placeWithin(useStore(places)[listing] ?? 0, total);
  const step = (by: number): void => {
    // Not from `at`: a key may come before the last one has been drawn.
    const from = placeWithin(places.get()[listing] ?? 0, total);
    places.set({ ...places.get(), [listing]: placeWithin(from + by, total) });
  };
  return { at, total, step };
}
