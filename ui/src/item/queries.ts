import { useQueries } from "@tanstack/react-query";
import { backend, type Facets, type ItemId, type ItemPage, type ItemQuery, type ItemRow } from "../backend";
import { UNDO_KEYS } from "../commands/chords";
import { notify } from "../state/notices";
import { itemQuery } from "../state/place";
import { projectQuery, queries, status, useProjectQuery, write } from "../state/project";
import { count } from "../text";

const PAGE = 50;
/** A row's state depends on the taxonomy and the settings as well as on the item. */
export const ROW_READS = ["any"];

const pageKey = (query: ItemQuery, page: number): unknown[] => ["item page", query, page];
const ask = (query: ItemQuery, page: number) => (): Promise<ItemPage> =>
  backend.itemPage(query, page * PAGE, PAGE);

// Asked at once, so that the backend searches while the page redraws its controls.
itemQuery.subscribe(() => {
  const query = itemQuery.get();
  if (status.get() !== null)
    void queries.prefetchQuery(projectQuery(ROW_READS, pageKey(query, 0), ask(query, 0)));
});

/** The first rows and the total. Those of the last query stay until the next arrive, so typing does not flicker. */
export function useFirstPage(query: ItemQuery): ItemPage | undefined {
  return useProjectQuery(ROW_READS, pageKey(query, 0), ask(query, 0), { keepPrevious: true }).data;
}

/** Loads the pages that hold these places, and gives the row at a place. */
export function useRows(query: ItemQuery, places: number[]): (place: number) => ItemRow | undefined {
  const first = useFirstPage(query);
  const pages = [...new Set(places.map((place) => Math.floor(place / PAGE)))].filter((page) => page > 0);
  const loaded = useQueries({
    queries: pages.map((page) => projectQuery(ROW_READS, pageKey(query, page), ask(query, page))),
  });
  return (place) =>
    (place < PAGE ? first : loaded[pages.indexOf(Math.floor(place / PAGE))]?.data)?.rows[place % PAGE];
}

const NO_FACETS: Facets = { categories: [], sub_domains: [], collections: [], tags: [] };

export function useFacets(): Facets {
  return (
    useProjectQuery(["item", "category", "subclass", "term"], ["facets"], backend.facets).data ?? NO_FACETS
  );
}

export function deleteItems(ids: ItemId[]): Promise<unknown> {
  return write(() =>
    backend
      .deleteItems(ids)
      .then(() => notify(`Deleted ${count(ids.length, "item")}. ${UNDO_KEYS} takes it back.`)),
  );
}
