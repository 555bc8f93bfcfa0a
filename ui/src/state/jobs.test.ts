import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type JobSlot, jobSlots } from "../backend/jobSlots";
import { cancelJobs, hasJobOn, jobs, runJob, showIfSlow } from "./jobs";

vi.mock("../backend/jobSlots", () => {
  const slot = () => ({
    progress: vi.fn(async () => ({ done: 1, total: 4 })),
    cancel: vi.fn(async () => {}),
  });
  return { jobSlots: { task: slot(), write: slot(), speech: slot(), assistant: slot() } };
});

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  expect([jobs.get(), vi.getTimerCount()]).toEqual([[], 0]);
  vi.clearAllMocks();
});

const settle = (): Promise<unknown> => vi.advanceTimersByTimeAsync(0);
const listed = (): string[] => jobs.get().map(({ title, state }) => `${title} ${state}`);

/** A job that runs until the test ends it. */
function start(title: string, slot: JobSlot) {
  const ends = { finish: (_: string): void => {}, fail: (_: unknown): void => {} };
  const work = vi.fn(() => new Promise<string>((finish, fail) => Object.assign(ends, { finish, fail })));
  const outcome = runJob(title, work, { slot, subject: title }).catch((error: unknown) => error);
  const end = (how: () => void): Promise<unknown> => {
    how();
    return settle().then(() => outcome);
  };
  return {
    work,
    outcome,
    finish: () => end(() => ends.finish("done")),
    fail: () => end(() => ends.fail("broke")),
  };
}

test("jobs of different slots run at once, and those of one slot in turn, even after a failure", async () => {
  const [first, speech, second] = [start("A", "task"), start("B", "speech"), start("C", "task")];
  await settle();
  expect(listed()).toEqual(["A running", "B running", "C waiting"]);
  expect([hasJobOn("C"), hasJobOn("D")]).toEqual([true, false]);
  expect(await first.fail()).toBe("broke");
  expect(listed()).toEqual(["B running", "C running"]);
  expect([await second.finish(), await speech.finish()]).toEqual(["done", "done"]);
});

test("a job shows the backend's progress, and is cancelled alone", async () => {
  const [task, speech] = [start("A", "task"), start("B", "speech")];
  await vi.advanceTimersByTimeAsync(1000);
  expect(jobs.get()[0]).toMatchObject({ title: "A", done: 1, total: 4 });
  void cancelJobs(({ title }) => title === "B");
  expect(listed()).toEqual(["A running", "B stopping"]);
  expect(jobSlots.speech.cancel).toHaveBeenCalledOnce();
  await vi.advanceTimersToNextTimerAsync();
  expect(jobSlots.speech.cancel, "in case the first came too early").toHaveBeenCalledTimes(2);
  expect(jobSlots.task.cancel).not.toHaveBeenCalled();
  await Promise.all([task.finish(), speech.finish()]);
});

test("cancelling all never starts one that waits, and ends only when the running one has", async () => {
  const [running, waiting] = [start("A", "task"), start("B", "task")];
  await settle();
  const ended = vi.fn();
  void cancelJobs().then(ended);
  expect(await waiting.outcome).toMatchObject({ kind: "cancelled" });
  expect(ended).not.toHaveBeenCalled();
  await running.finish();
  expect(ended).toHaveBeenCalled();
  expect(waiting.work).not.toHaveBeenCalled();
});

test("a job that is cancelled as its turn comes does not start", async () => {
  const job = start("A", "task");
  await cancelJobs();
  expect(await job.outcome).toMatchObject({ kind: "cancelled" });
  expect(job.work).not.toHaveBeenCalled();
});

test("only a slow write is listed", async () => {
  const lasting = (ms: number) => () => new Promise((resolve) => setTimeout(resolve, ms));
  void showIfSlow("Saving", lasting(100));
  await vi.advanceTimersByTimeAsync(99);
  expect(listed()).toEqual([]);
  void showIfSlow("Refining", lasting(2000));
  await vi.advanceTimersByTimeAsync(1000);
  expect(listed()).toEqual(["Refining running"]);
  await vi.advanceTimersByTimeAsync(1000);
});
