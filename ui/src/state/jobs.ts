/** The one list of long work. The shell shows what is in it, and asks before abandoning any of it. */

import { useEffect, useState } from "react";
import { backend, type Failure, type JobId, type JobProgress, WRITE_JOB } from "../backend";
import { Store } from "./store";

/** Jobs of one queue run in turn, since each keeps every core, or the model, busy. */
export type Queue = "speech" | "voices" | "download" | "assistant";

export type Job = JobProgress & {
  id: JobId;
  title: string;
  queue?: Queue;
  /** What it works on, for telling that the same work was asked for twice. */
  subject?: string;
  state: "waiting" | "running" | "stopping";
  /** Its progress in words, such as "12 of 154 MB". */
  amount?: (done: number, total: number) => string;
};

/** For work that has several stages. */
export type Stages = {
  beginStage: (stage: Pick<Job, "title" | "amount">) => void;
  isStopping: () => boolean;
};

const POLL_MS = 250;
const SLOW_WRITE_MS = 500;
const CANCELLED: Failure = { kind: "cancelled", message: "Cancelled.", blocked: null };
const NOT_BEGUN: JobProgress = { done: 0, total: 0, doing: null, held_up: null };

/** In the order in which they were asked for. */
export const jobs = new Store<Job[]>([]);

let lastId: JobId = WRITE_JOB;

const jobWith = (id: JobId): Job | undefined => jobs.get().find((job) => job.id === id);

function update(id: JobId, change: Partial<Job>): void {
  jobs.set(jobs.get().map((job) => (job.id === id ? { ...job, ...change } : job)));
}

function remove(ids: JobId[]): void {
  if (ids.some(jobWith)) jobs.set(jobs.get().filter(({ id }) => !ids.includes(id)));
}

function whenJobs(holds: (jobs: Job[]) => boolean): Promise<void> {
  return new Promise((resolve) => {
    const look = (): void => {
      if (!holds(jobs.get())) return;
      stop();
      resolve();
    };
    const stop = jobs.subscribe(look);
    look();
  });
}

type Watcher = { firstMs: number; isStopping: () => boolean; hear: (progress: JobProgress) => void };

/** Asks how far a job is for as long as `work` lasts. */
async function watching<T>(id: JobId, watcher: Watcher, work: () => Promise<T>): Promise<T> {
  let isOver = false;
  const poll = async (): Promise<void> => {
    // A cancel is lost if it reaches the backend before the work, or between two of its stages.
    if (watcher.isStopping()) void backend.cancelJob(id);
    const progress = await backend.jobProgress(id);
    if (isOver) return;
    if (progress) watcher.hear(progress);
    timer = setTimeout(poll, POLL_MS);
  };
  let timer = setTimeout(poll, watcher.firstMs);
  try {
    return await work();
  } finally {
    isOver = true;
    clearTimeout(timer);
  }
}

/** Does `work` once the earlier jobs of its queue have ended. Cancelled before that, it fails as "cancelled". */
export async function runJob<T>(
  title: string,
  work: (id: JobId, stages: Stages) => Promise<T>,
  { queue, subject }: Pick<Job, "queue" | "subject"> = {},
): Promise<T> {
  const id = ++lastId;
  const isStopping = (): boolean => jobWith(id)?.state === "stopping";
  jobs.set([...jobs.get(), { ...NOT_BEGUN, id, title, queue, subject, state: "waiting" }]);
  await whenJobs((all) => !queue || !jobWith(id) || all.find((job) => job.queue === queue)?.id === id);
  if (!jobWith(id)) throw CANCELLED;

  update(id, { state: "running" });
  const hear = (progress: JobProgress): void => update(id, progress);
  const beginStage: Stages["beginStage"] = (stage) => update(id, { ...NOT_BEGUN, ...stage });
  return watching(id, { firstMs: POLL_MS, isStopping, hear }, () =>
    work(id, { beginStage, isStopping }),
  ).finally(() => remove([id]));
}

/** Any write can turn out to cover many records. It then becomes a job. */
export function showIfSlow<T>(title: string, change: () => Promise<T>): Promise<T> {
  const id = WRITE_JOB;
  const isStopping = (): boolean => jobWith(id)?.state === "stopping";
  const hear = (progress: JobProgress): void => {
    if (jobWith(id)) update(id, progress);
    else if (progress.total > 0) jobs.set([...jobs.get(), { ...progress, id, title, state: "running" }]);
  };
  return watching(id, { firstMs: SLOW_WRITE_MS, isStopping, hear }, change).finally(() => remove([id]));
}

/** Jobs that belong to one dialog or player, which shows them itself and cancels them when it goes. */
export class Errands {
  readonly progress = new Store<JobProgress>(NOT_BEGUN);
  readonly #isStopping = new Map<JobId, boolean>();

  run<T>(work: (id: JobId) => Promise<T>): Promise<T> {
    const id = ++lastId;
    this.#isStopping.set(id, false);
    const isStopping = (): boolean => this.#isStopping.get(id) === true;
    const hear = (progress: JobProgress): void => this.progress.set(progress);
    return watching(id, { firstMs: POLL_MS, isStopping, hear }, () => work(id)).finally(() =>
      this.#isStopping.delete(id),
    );
  }

  cancel(): void {
    for (const id of this.#isStopping.keys()) {
      this.#isStopping.set(id, true);
      void backend.cancelJob(id);
    }
  }
}

export function useErrands(): Errands {
  const [errands] = useState(() => new Errands());
  useEffect(() => () => errands.cancel(), [errands]);
  return errands;
}

export function hasJobOn(subject: string): boolean {
  return jobs.get().some((job) => job.subject === subject);
}

/** Resolves once they have ended. Those that wait go first, so that none starts in place of another. */
export async function cancelJobs(isMeant: (job: Job) => boolean = () => true): Promise<void> {
  const meant = jobs.get().filter(isMeant);
  remove(meant.filter(({ state }) => state === "waiting").map(({ id }) => id));
  for (const { id } of meant.filter(({ state }) => state === "running")) {
    update(id, { state: "stopping" });
    void backend.cancelJob(id);
  }
  await whenJobs(() => !meant.some(({ id }) => jobWith(id)));
}
