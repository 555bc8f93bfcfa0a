import type { SourceId, SubclassId, TermId } from "../../backend";
import { whenProjectChanges } from "../../state/project";
import { remembered, Store } from "../../state/store";

export type Tab = "shot" | "sheet" | "coverage";

/** What no longer names anything in the project stands for the first one. */
export type Cursor = {
  video: SourceId | "stills" | null;
  /** Null for the first shot that lacks this person's label. */
  at: number | null;
  subclass: SubclassId | null;
  /** Each shot is asked about all of these before the next one comes. */
  pinned: SubclassId[];
};

export type Filter = "all" | "unlabelled" | "cant_tell" | "none" | "differ" | `term ${TermId}`;

export const tab = new Store<Tab>("shot");
export const cursor = remembered<Cursor>("labels.cursor", {
  video: null,
  at: null,
  subclass: null,
  pinned: [],
});
export const filter = new Store<Filter>("all");
/** The last shot has been answered. A key too many must not label it again. */
export const isAtEnd = new Store(false);

export function moveCursor(change: Partial<Cursor>): void {
  if ("subclass" in change && change.subclass !== cursor.get().subclass) filter.set("all");
  isAtEnd.set(false);
  cursor.set({ ...cursor.get(), ...change });
}

/** After the last shot, another subclass starts from the first. */
export function chooseSubclass(subclass: SubclassId): void {
  moveCursor(isAtEnd.get() ? { subclass, video: null, at: null } : { subclass });
}

whenProjectChanges(() => {
  tab.set("shot");
  filter.set("all");
  isAtEnd.set(false);
});
