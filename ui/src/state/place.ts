import type { ItemId, ItemQuery, SourceId } from "../backend";
import { Store } from "./store";

export type WorkspaceName =
  "overview" | "library" | "annotate" | "items" | "refine" | "review" | "results" | "assistant" | "labels";

/** Where the person is in the project. */
export type Place = {
  workspace: WorkspaceName;
  /** What Annotate shows. */
  source: SourceId | null;
  item: ItemId | null;
  /** The list that "next item" goes through; null for the items of the source. */
  within: ItemQuery | null;
};

export const ALL_ITEMS: ItemQuery = {
  search: "",
  category: null,
  collection: null,
  source: null,
  state: null,
  bars: [],
  among: null,
  sort: null,
  descending: false,
};

const START: Place = { workspace: "library", source: null, item: null, within: null };

export const place = new Store(START);

/** The search and filters of the Items table, which outlast a visit to another workspace. */
export const itemQuery = new Store(ALL_ITEMS);

/** The sources behind a figure of the overview, while the Library shows only those. */
export const sourcesAmong = new Store<{ title: string; ids: SourceId[] } | null>(null);

export function resetPlace(): void {
  sourcesAmong.set(null);
  place.set(START);
  itemQuery.set(ALL_ITEMS);
}

export function goTo(workspace: WorkspaceName): void {
  place.set({ ...place.get(), workspace });
}

export function openSource(source: SourceId | null): void {
  place.set({ workspace: "annotate", source, item: null, within: null });
}

export function openItem(
  item: { id: ItemId; source: SourceId | null },
  within: ItemQuery | null = null,
): void {
  place.set({ workspace: "annotate", source: item.source, item: item.id, within });
}
