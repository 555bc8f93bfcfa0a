import {
  keepPreviousData,
  notifyManager,
  QueryClient,
  type UseQueryResult,
  useQuery,
} from "@tanstack/react-query";
import { backend, type JobId, type Status } from "../backend";
import { runJob, showIfSlow } from "./jobs";
import { dismissOldErrors, notifyFailure, warn } from "./notices";
import { Store } from "./store";

/** The open project; null on the welcome screen. */
export const status = new Store<Status | null>(null);

/** Naming or copying a project is no change: only opening another, or closing it, is. */
export function whenProjectChanges(act: () => void): void {
  status.subscribe(() => status.get() === null && act());
}

// By default an answer reaches the screen on a timer. A key could come first, and act on what the answer replaced.
notifyManager.setScheduler(queueMicrotask);

export const queries = new QueryClient({
  defaultOptions: {
    // An answer holds until an operation touches what it read, and no network is involved.
    queries: { staleTime: Number.POSITIVE_INFINITY, gcTime: 60_000, retry: false, networkMode: "always" },
  },
});

/** A kind of record as the store names it ("item", "source", "cue", …), "disk" for files, or "any". */
export type Reads = string;

export function projectQuery<T>(reads: Reads[], key: unknown[], ask: () => Promise<T>): QueryOptions<T> {
  const queryFn = (): Promise<T> =>
    ask().catch((error: unknown) => {
      notifyFailure(error);
      throw error;
    });
  return { queryKey: key, queryFn, meta: { reads } };
}

type QueryOptions<T> = { queryKey: unknown[]; queryFn: () => Promise<T>; meta: { reads: Reads[] } };

/** Asks the backend, and again whenever an operation touches one of the kinds in `reads`. */
export function useProjectQuery<T>(
  reads: Reads[],
  key: unknown[],
  ask: () => Promise<T>,
  { enabled = true, keepPrevious = false }: { enabled?: boolean; keepPrevious?: boolean } = {},
): UseQueryResult<T> {
  const placeholderData = keepPrevious ? keepPreviousData : undefined;
  return useQuery({ ...projectQuery(reads, key, ask), enabled, placeholderData });
}

let refreshing: Promise<unknown> = Promise.resolve();

/** Catches up with the file, whoever wrote to it. */
export async function refresh(alsoChanged: Reads[] = []): Promise<void> {
  // One that is under way may have taken the news, and not have shown it yet.
  const mine = catchUp(alsoChanged);
  refreshing = Promise.allSettled([refreshing, mine]).then(() => {});
  await Promise.all([refreshing, mine]);
}

async function catchUp(alsoChanged: Reads[]): Promise<void> {
  const known = status.get();
  const changes = await backend.changes(known?.revision ?? null);
  status.set(changes?.status ?? null);
  if (changes?.backup_failure) warn(changes.backup_failure);
  if (changes?.replacement?.warning) warn(changes.replacement.warning);
  if (changes?.replacement) return queries.invalidateQueries();
  const changed = [...(changes?.kinds ?? []), ...alsoChanged];
  if (changed.length === 0) return;
  await queries.invalidateQueries({
    predicate: ({ meta }) =>
      (meta as QueryOptions<unknown>["meta"] | undefined)?.reads.some(
        (kind) => kind === "any" || changed.includes(kind),
      ) ?? false,
  });
}

let lastWrite: Promise<unknown> = Promise.resolve();

/** Commands run on several threads, so writes wait their turn here to keep their order. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = lastWrite.then(work);
  lastWrite = result.catch(() => {});
  return result;
}

/** Editors that hold half-typed text put their way to save it here. */
export const unfinishedEdits = new Set<() => void>();

/**
 * Changes the project, after whatever is being typed, and resolves once the screen has caught up.
 * A failure is shown to the person, and the result is then undefined. `label` shows if it takes long.
 */
export function write<T>(change: () => Promise<T>, label = "Saving"): Promise<T | undefined> {
  for (const finish of unfinishedEdits) finish();
  return inTurn(() => showIfSlow(label, change).then(showWritten)).catch(showFailedWrite);
}

/** Like `write`, for a change that is known to be long: later edits do not wait behind it. */
export function writeAsJob<T>(title: string, change: (job: JobId) => Promise<T>): Promise<T | undefined> {
  for (const finish of unfinishedEdits) finish();
  return runJob(title, (job) => lastWrite.then(() => change(job)).then(showWritten)).catch(showFailedWrite);
}

async function showWritten<T>(result: T): Promise<T> {
  dismissOldErrors();
  await refresh();
  return result;
}

function showFailedWrite(error: unknown): undefined {
  notifyFailure(error);
  // The cause may be that the file is gone, which the status says.
  refresh().catch(() => {});
}
