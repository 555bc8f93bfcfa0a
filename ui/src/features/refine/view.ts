import { goTo } from "../../state/place";
import { whenProjectChanges } from "../../state/project";
import { whenAskedFor } from "../../state/remedy";
import { Store } from "../../state/store";

export type Tab = "queue" | "taxonomy" | "audit" | "checks";

/** A group of the queue, and a place in it. With no rule, the first group that has items. */
export type Cursor = { rule: string | null; category: string | null; at: number };

const START: Cursor = { rule: null, category: null, at: 0 };

/** These outlast a visit to another workspace. */
export const tab = new Store<Tab>("queue");
export const cursor = new Store(START);

export function showGroup(rule: string, category: string | null = null): void {
  cursor.set({ rule, category, at: 0 });
  tab.set("queue");
}

whenProjectChanges(() => {
  tab.set("queue");
  cursor.set(START);
});

export const TAXONOMY_READS = ["category", "subclass", "term", "item"];

whenAskedFor("fix_queue", (rule) => {
  showGroup(rule);
  goTo("refine");
});
