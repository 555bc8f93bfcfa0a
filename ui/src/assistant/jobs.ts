/** Jobs run one after another, since each keeps the model busy. */

import { backend, type Job } from "../backend";
import { notify, notifyFailure } from "../state/notices";
import { refresh, whenProjectChanges, write } from "../state/project";
import { Store } from "../state/store";
import { showAssistant } from "./view";

/** `model` stands in for the endpoint's own. */
export type Order = { job: Job; model: string | null };

export const waiting = new Store<Order[]>([]);
export const running = new Store<Order | null>(null);

whenProjectChanges(() => waiting.set([]));

export async function startJob(job: Job, model: string | null = null): Promise<void> {
  // Through `write`, so that the job sees what is being typed.
  if (!(await write(backend.endpoint))) {
    showAssistant("endpoint");
    return notify("The assistant needs a model server first.");
  }
  const order = { job, model };
  const isSame = (other: Order | null): boolean => JSON.stringify(other) === JSON.stringify(order);
  if ([running.get(), ...waiting.get()].some(isSame)) return notify("The assistant has that job already.");
  waiting.set([...waiting.get(), order]);
  if (running.get() === null) await workOff();
}

/** Stops the one in hand, and forgets those that wait. */
export function stopJobs(): Promise<void> {
  waiting.set([]);
  return backend.cancelAssistant();
}

/** Not through `write`: edits must not wait for it. */
async function workOff(): Promise<void> {
  for (let order = waiting.get()[0]; order !== undefined; order = waiting.get()[0]) {
    waiting.set(waiting.get().slice(1));
    running.set(order);
    try {
      const { summary, stopped, failures, warnings } = await backend.assist(order.job, order.model);
      // Those that wait may build on this one.
      if (stopped !== null) waiting.set([]);
      notify(summary, [...(stopped === null ? [] : [stopped]), ...failures, ...warnings]);
    } catch (error) {
      waiting.set([]);
      notifyFailure(error);
    }
    await refresh(["jobs"]).catch(notifyFailure);
  }
  running.set(null);
}
