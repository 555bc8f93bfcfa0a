/** Remembers where each recent project was left. */

import { backend } from "../backend";
import { type Place, place } from "./place";
import { status } from "./project";
import { remembered } from "./store";

const MOST_PROJECTS = 20;

/** By the project's path, the latest first. */
const lastPlaces = remembered<[string, Omit<Place, "within">][]>("places", []);

place.subscribe(() => {
  const path = status.get()?.path;
  if (path === undefined) return;
  const { workspace, source, item } = place.get();
  const others = lastPlaces.get().filter(([other]) => other !== path);
  lastPlaces.set([[path, { workspace, source, item }], ...others.slice(0, MOST_PROJECTS - 1)]);
});

/** Says whether it did: what was open there may have been deleted since. */
export async function returnToLastPlace(path: string): Promise<boolean> {
  const last = lastPlaces.get().find(([other]) => other === path)?.[1];
  if (!last) return false;
  if (last.item !== null && (await backend.item(last.item)) === null) return false;
  if (last.source !== null && (await backend.sourceCard(last.source)) === null) return false;
  place.set({ ...last, within: null });
  return true;
}
