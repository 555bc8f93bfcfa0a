import { backend } from "../backend";
import { notify } from "./notices";
import { Store } from "./store";

export type Task = { label: string; done: number; total: number };

const POLL_MS = 200;

export const task = new Store<Task | null>(null);

/** Shows the progress of `work`, with a way to cancel it. The backend tracks one such task at a time. */
export async function withProgress<T>(label: string, work: () => Promise<T>): Promise<T | undefined> {
  const running = task.get();
  if (running !== null) {
    notify(`${running.label} is still running. Try again when it has finished.`);
    return undefined;
  }
  task.set({ label, done: 0, total: 0 });
  const poll = setInterval(async () => {
    const [done, total] = await backend.taskProgress();
    if (task.get()?.label === label) task.set({ label, done, total });
  }, POLL_MS);
  try {
    return await work();
  } finally {
    clearInterval(poll);
    task.set(null);
  }
}

const SLOW_MS = 500;

export const slowWrite = new Store<Task | null>(null);

/** Any write can turn out to cover many records. It then shows its progress, with a way to cancel it. */
export async function showIfSlow<T>(label: string, change: () => Promise<T>): Promise<T> {
  let isOver = false;
  const poll = async (): Promise<void> => {
    const [done, total] = await backend.writeProgress();
    if (isOver) return;
    if (total > 0) slowWrite.set({ label, done, total });
    timer = setTimeout(poll, POLL_MS);
  };
  let timer = setTimeout(poll, SLOW_MS);
  try {
    return await change();
  } finally {
    isOver = true;
    clearTimeout(timer);
    slowWrite.set(null);
  }
}
