import {
  backend,
  type ConflictList,
  type ItemId,
  type ItemReview,
  type OutcomeFilter,
  type OutcomeList,
  type Rubric,
  type Stage,
} from "../../backend";
import { goTo } from "../../state/place";
import { type Reads, status, useProjectQuery, whenProjectChanges } from "../../state/project";
import { whenAskedFor } from "../../state/remedy";
import { Store, useStore } from "../../state/store";
import type { reviewTabs } from "./commands";

export type TabName = keyof typeof reviewTabs;

export const tab = new Store<TabName>("queue");
whenProjectChanges(() => tab.set("queue"));

export function showReview(name: TabName): void {
  tab.set(name);
  goTo("review");
}

whenAskedFor("conflicts", () => showReview("conflicts"));
whenAskedFor("review", () => showReview("decisions"));

export const STAGES: Record<Stage, string> = {
  text: "Text alone",
  frame: "One frame",
  silent: "No sound",
  full: "Everything",
};

const REVIEW: Reads[] = [
  ...["item", "source", "cue", "voice finding", "voice mark", "disk"],
  ...["rating", "comment", "suggestion", "read mark", "settlement", "round", "rule", "rubric"],
];

/** What review shows depends on who is asking. */
export function useReviewQuery<T>(
  key: unknown[],
  ask: () => Promise<T>,
  keepPrevious = false,
): T | undefined {
  const author = useStore(status)?.author;
  return useProjectQuery(REVIEW, [author, ...key], ask, { keepPrevious }).data;
}

export function useRubric(): Rubric | undefined {
  return useProjectQuery(["rubric"], ["rubric"], backend.rubric).data;
}

export const ROWS_AT_FIRST = 500;

export function useOutcomes(filter: OutcomeFilter, most: number): OutcomeList | undefined {
  return useReviewQuery(
    ["outcomes", filter, most],
    () => backend.outcomes(filter, most),
    most > ROWS_AT_FIRST,
  );
}

export function useItemReview(id: ItemId): ItemReview | null | undefined {
  return useReviewQuery(["item review", id], () => backend.itemReview(id));
}

export function useConflicts(): ConflictList | undefined {
  return useProjectQuery(["any"], ["conflicts"], backend.conflicts).data;
}
