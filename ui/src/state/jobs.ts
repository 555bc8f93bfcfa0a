/** The one registry of long work. The shell lists what is in it, and asks before abandoning any of it. */

import type { Failure } from "../backend";
import { type JobProgress, type JobSlot, jobSlots } from "../backend/jobSlots";
import { Store } from "./store";

export type Job = JobProgress & {
  id: number;
  title: string;
  slot: JobSlot;
  /** What it works on, for telling that the same work was asked for twice. */
  subject?: string;
  state: "waiting" | "running" | "stopping";
  /** Its progress in words, such as "12 of 154 MB". */
  amount?: (done: number, total: number) => string;
};

/** What the work knows of its own job. */
export type JobHandle = {
  /** For work that has several stages. */
  beginStage: (stage: Pick<Job, "title" | "amount">) => void;
  isStopping: () => boolean;
};

const POLL_MS = 250;
const SLOW_WRITE_MS = 500;
const CANCELLED: Failure = { kind: "cancelled", message: "Cancelled.", blocked: null };

/** In the order in which they were asked for. */
export const jobs = new Store<Job[]>([]);

let nextId = 0;

const jobWith = (id: number): Job | undefined => jobs.get().find((job) => job.id === id);

function update(id: number, change: Partial<Job>): void {
  jobs.set(jobs.get().map((job) => (job.id === id ? { ...job, ...change } : job)));
}

function remove(ids: number[]): void {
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

/** Asks how far a job is, until the function that it returns is called. */
function watch(
  id: number,
  slot: JobSlot,
  firstMs: number,
  hear: (progress: JobProgress) => void,
): () => void {
  let isOver = false;
  const poll = async (): Promise<void> => {
    // A cancel is lost if it reaches the backend before the work, or between two of its stages.
    if (jobWith(id)?.state === "stopping") void jobSlots[slot].cancel();
    const progress = await jobSlots[slot].progress();
    if (isOver) return;
    hear(progress);
    timer = setTimeout(poll, POLL_MS);
  };
  let timer = setTimeout(poll, firstMs);
  return () => {
    isOver = true;
    clearTimeout(timer);
  };
}

/** Does `work` once the earlier jobs of its slot have ended. Cancelled before that, it fails as "cancelled". */
export async function runJob<T>(
  title: string,
  work: (job: JobHandle) => Promise<T>,
  { slot = "task", subject }: Partial<Pick<Job, "slot" | "subject">> = {},
): Promise<T> {
  const id = nextId++;
  const isStopping = (): boolean => jobWith(id)?.state === "stopping";
  jobs.set([...jobs.get(), { id, title, slot, subject, state: "waiting", done: 0, total: 0 }]);
  await whenJobs((all) => !jobWith(id) || all.find((job) => job.slot === slot)?.id === id);
  if (!jobWith(id)) throw CANCELLED;

  update(id, { state: "running" });
  const stopWatching = watch(id, slot, POLL_MS, ({ title = jobWith(id)?.title, ...progress }) =>
    update(id, { ...progress, title }),
  );
  try {
    return await work({ beginStage: (stage) => update(id, { ...stage, done: 0, total: 0 }), isStopping });
  } finally {
    stopWatching();
    remove([id]);
  }
}

/** Any write can turn out to cover many records. It then becomes a job. */
export async function showIfSlow<T>(title: string, change: () => Promise<T>): Promise<T> {
  const id = nextId++;
  const stopWatching = watch(id, "write", SLOW_WRITE_MS, ({ done, total }) => {
    if (total === 0) return;
    if (jobWith(id)) update(id, { done, total });
    else jobs.set([...jobs.get(), { id, title, slot: "write", state: "running", done, total }]);
  });
  try {
    return await change();
  } finally {
    stopWatching();
    remove([id]);
  }
}

export function hasJobOn(subject: string): boolean {
  return jobs.get().some((job) => job.subject === subject);
}

/** Resolves once they have ended. Those that wait go first, so that none starts in place of another. */
export async function cancelJobs(isMeant: (job: Job) => boolean = () => true): Promise<void> {
  const meant = jobs.get().filter(isMeant);
  remove(meant.filter(({ state }) => state === "waiting").map(({ id }) => id));
  for (const { id, slot } of meant.filter(({ state }) => state === "running")) {
    update(id, { state: "stopping" });
    void jobSlots[slot].cancel();
  }
  await whenJobs(() => !meant.some(({ id }) => jobWith(id)));
}
