/** The group of the queue that is on screen, and moving through it. */

import { backend, type ItemId, type Queue, type RuleCard } from "../../../backend";
import { placeWithin } from "../../../decide";
import { notifyFailure } from "../../../state/notices";
import { projectQuery, queries, useProjectQuery } from "../../../state/project";
import { useStore } from "../../../state/store";
import { type Cursor, cursor } from "../view";

export type Group = Queue & { rule: RuleCard; category: string | null; at: number };

type Asked = Queue & { rule: string; category: string | null };

/** A category that has run out gives way to the whole group. */
async function ask(rule: string, category: string | null): Promise<Asked> {
  const queue = await backend.queue(rule, category);
  return category !== null && queue.items.length === 0 ? ask(rule, null) : { ...queue, rule, category };
}

function within(rule: string, wanted: Cursor): Cursor {
  return wanted.rule === rule ? wanted : { rule, category: null, at: 0 };
}

export function useGroup(rule: RuleCard | undefined): Group | undefined {
  const name = rule?.name ?? "";
  const { category, at } = within(name, useStore(cursor));
  const queue = useProjectQuery(["any"], ["queue", name, category], () => ask(name, category), {
    enabled: rule !== undefined,
    keepPrevious: true,
  }).data;
  return rule && queue?.rule === name
    ? { ...queue, rule, at: Math.min(at, queue.items.length - 1) }
    : undefined;
}

let lastStep: Promise<unknown> = Promise.resolve();

/** Keys can outrun the backend. Each waits for those before it, and then acts on the item that has come up. */
export function withCurrent(rule: string, act: (id: ItemId, place: Cursor, length: number) => unknown): void {
  lastStep = lastStep
    .then(async () => {
      const place = within(rule, cursor.get());
      const { items } = await queries.fetchQuery(
        projectQuery(["any"], ["queue", rule, place.category], () => ask(rule, place.category)),
      );
      const at = Math.min(place.at, items.length - 1);
      const id = items[at];
      if (id !== undefined) await act(id, { ...place, at }, items.length);
    })
    .catch(notifyFailure);
}

export function step(rule: string, by: number): void {
  withCurrent(rule, (_, place, length) => cursor.set({ ...place, at: placeWithin(place.at + by, length) }));
}
