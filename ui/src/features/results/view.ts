/** What Results shows. All of it outlasts a visit to another workspace. */

import {
  backend,
  type Facet,
  type ReplySelection,
  type ResultsOverview,
  type RunCard,
  type RunId,
  type Scoring,
  type Sign,
} from "../../backend";
import { useProjectQuery, whenProjectChanges } from "../../state/project";
import { Store, useStore } from "../../state/store";

export type TabName = "leaderboard" | "plots" | "compare" | "replies" | "suspects" | "runs";

export type Choices = {
  run: RunId | null;
  baseline: RunId | null;
  facet: Facet;
  /** Of the confusion matrix; undefined for the first, null for all at once. */
  category: string | null | undefined;
  sign: Sign;
  /** The replies that are listed, and the tab whose figure opened them. */
  selection: ReplySelection | null;
  openedFrom: TabName | null;
};

const START: Choices = {
  run: null,
  baseline: null,
  facet: "category",
  category: undefined,
  sign: "shared-mistake",
  selection: null,
  openedFrom: null,
};

export const tab = new Store<TabName>("leaderboard");
export const scoring = new Store<Scoring>({ reader: "careful", release: null });
export const choices = new Store(START);

export function choose(change: Partial<Choices>): void {
  choices.set({ ...choices.get(), ...change });
}

export function openReplies(selection: ReplySelection): void {
  choose({ selection, openedFrom: tab.get() });
  tab.set("replies");
}

whenProjectChanges(() => {
  tab.set("leaderboard");
  choices.set(START);
  scoring.set({ ...scoring.get(), release: null });
});

const READS = [
  "run",
  "verdicts",
  "correction",
  "item",
  "rating",
  "comment",
  "release",
  "category",
  "subclass",
  "term",
];

/** Asks about the results under the chosen reader and keys. The last answer stays on screen until the next has come. */
export function useResults<T>(key: unknown[], ask: (by: Scoring) => Promise<T>): T | undefined {
  const by = useStore(scoring);
  return useProjectQuery(READS, ["results", by, ...key], () => ask(by), { keepPrevious: true }).data;
}

export function useOverview(): ResultsOverview | undefined {
  return useResults(["overview"], backend.resultsOverview);
}

/** The choices, with something sensible in place of any that the project no longer has. */
export function useChoices(): {
  overview: ResultsOverview | undefined;
  run: RunCard | undefined;
  baseline: RunCard | undefined;
  facet: Facet;
} {
  const [overview, chosen] = [useOverview(), useStore(choices)];
  const runs = overview?.runs ?? [];
  const run =
    runs.find((card) => card.run.id === chosen.run) ?? runs.findLast((card) => !card.is_human) ?? runs[0];
  const others = runs.filter((card) => card !== run);
  const withId = (id: RunId | null | undefined): RunCard | undefined =>
    others.find((card) => card.run.id === id);
  const facets = overview?.facets.map(([facet]) => facet) ?? [];
  return {
    overview,
    run,
    baseline: withId(chosen.baseline) ?? withId(run?.run.baseline) ?? others[0],
    facet: facets.includes(chosen.facet) ? chosen.facet : (facets[0] ?? "category"),
  };
}
