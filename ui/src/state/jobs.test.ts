import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { backend } from "../backend";
import { cancelJobs, Errands, hasJobOn, jobs, type Queue, runJob, showIfSlow } from "./jobs";

vi.mock("../backend", () => ({
  WRITE_JOB: 0,
  backend: { jobProgress: vi.fn(async () => ({ done: 1, total: 4 })), cancelJob: vi.fn(async () => {}) },
}));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  expect([jobs.get(), vi.getTimerCount()]).toEqual([[], 0]);
  vi.clearAllMocks();
});

const settle = (): Promise<unknown> => vi.advanceTimersByTimeAsync(0);
const listed = (): string[] => jobs.get().map(({ title, state }) => `${title} ${state}`);

/** A job that runs until the test ends it. */
function start(title: string, queue?: Queue) {
  const ends = { finish: (_: string): void => {}, fail: (_: unknown): void => {} };
  const work = vi.fn(() => new Promise<string>((finish, fail) => Object.assign(ends, { finish, fail })));
  const outcome = runJob(title, work, { queue, subject: title }).catch((error: unknown) => error);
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

test("jobs run at once, and those of one queue in turn, even after a failure", async () => {
  const [first, other, second] = [start("A", "assistant"), start("B"), start("C", "assistant")];
  await settle();
  expect(listed()).toEqual(["A running", "B running", "C waiting"]);
  expect([hasJobOn("C"), hasJobOn("D")]).toEqual([true, false]);
  expect(await first.fail()).toBe("broke");
  expect(listed()).toEqual(["B running", "C running"]);
  expect([await second.finish(), await other.finish()]).toEqual(["done", "done"]);
});

test("a job shows the backend's progress, and is cancelled alone", async () => {
  const [kept, cancelled] = [start("A"), start("B")];
  await vi.advanceTimersByTimeAsync(1000);
  expect(jobs.get()[0]).toMatchObject({ title: "A", done: 1, total: 4 });
  void cancelJobs(({ title }) => title === "B");
  expect(listed()).toEqual(["A running", "B stopping"]);
  const id = jobs.get()[1].id;
  expect(vi.mocked(backend.cancelJob).mock.calls).toEqual([[id]]);
  await vi.advanceTimersToNextTimerAsync();
  expect(vi.mocked(backend.cancelJob).mock.calls, "in case the first came too early").toEqual([[id], [id]]);
  await Promise.all([kept.finish(), cancelled.finish()]);
});

test("cancelling all never starts one that waits, and ends only when the running one has", async () => {
  const [running, waiting] = [start("A", "speech"), start("B", "speech")];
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
  const job = start("A");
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

test("an errand is not listed, and is cancelled only while it lasts", async () => {
  const errands = new Errands();
  const lasting = errands.run((id) => new Promise((resolve) => setTimeout(() => resolve(id), 1000)));
  await vi.advanceTimersByTimeAsync(300);
  expect([listed(), errands.progress.get().total]).toEqual([[], 4]);
  errands.cancel();
  await vi.advanceTimersByTimeAsync(1000);
  expect(backend.cancelJob).toHaveBeenCalledWith(await lasting);
  vi.clearAllMocks();
  errands.cancel();
  expect(backend.cancelJob).not.toHaveBeenCalled();
});
