/** Sources are transcribed one after another, since each keeps every core busy. */

import { asFailure, backend, type SourceId } from "../../../backend";
import { defineCommands } from "../../../commands";
import { notify, notifyFailure } from "../../../state/notices";
import { refresh } from "../../../state/project";
import { Store } from "../../../state/store";

export const transcribeCommands = defineCommands("Transcript", {
  transcribe: { title: "Transcribe…", keys: ["Shift+W"] },
  stop: { title: "Stop transcribing" },
});

export type Job = {
  source: SourceId;
  name: string;
  model: string;
  language: string | null;
  /** The size of the download that the person agreed to. */
  download: string | null;
};

export type Stage = { job: Job; downloading: boolean; stopping: boolean };

export const waiting = new Store<Job[]>([]);
export const stage = new Store<Stage | null>(null);

export function isQueued(source: SourceId): boolean {
  return [stage.get()?.job, ...waiting.get()].some((job) => job?.source === source);
}

export function enqueue(job: Job): void {
  waiting.set([...waiting.get(), job]);
  if (stage.get() === null) void workOff();
}

/** Stops the one in hand, and forgets those that wait. */
export async function stopTranscribing(): Promise<void> {
  const current = stage.get();
  if (current === null) return;
  waiting.set([]);
  stage.set({ ...current, stopping: true });
  await backend.cancelSpeech();
}

async function workOff(): Promise<void> {
  for (let job = waiting.get()[0]; job !== undefined; job = waiting.get()[0]) {
    waiting.set(waiting.get().slice(1));
    await transcribe(job).catch(fail);
  }
  stage.set(null);
}

function fail(error: unknown): void {
  // Closing the project cancels too, and those that wait belong to it.
  if (asFailure(error).kind === "cancelled") waiting.set([]);
  notifyFailure(error);
}

/** Not through `write`: edits must not wait for it. */
async function transcribe(job: Job): Promise<void> {
  if (job.download !== null) {
    stage.set({ job, downloading: true, stopping: false });
    await backend.downloadSpeechModel(job.model);
    if (stage.get()?.stopping) return;
  }
  stage.set({ job, downloading: false, stopping: false });
  const { summary, warnings } = await backend.transcribe(job.source, job.model, job.language);
  await refresh();
  notify(summary === null ? "No transcript was made" : `Transcribed ${job.name}: ${summary}`, warnings);
}
