/** Sources are transcribed one after another, since each keeps every core busy. */

import { backend, type JobId, type SourceId } from "../../../backend";
import { defineCommands } from "../../../commands";
import { hasJobOn, runJob, type Stages } from "../../../state/jobs";
import { notify, notifyFailure } from "../../../state/notices";
import { refresh } from "../../../state/project";
import { clock } from "../../../text";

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

const subjectOf = (source: SourceId): string => `transcribe ${source}`;

export function isQueued(source: SourceId): boolean {
  return hasJobOn(subjectOf(source));
}

export function enqueue(job: Job): void {
  runJob(`Transcribing ${job.name}`, (id, stages) => transcribe(id, job, stages), {
    queue: "speech",
    subject: subjectOf(job.source),
  }).catch(notifyFailure);
}

/** Not through `write`: edits must not wait for it. */
async function transcribe(id: JobId, job: Job, { beginStage, isStopping }: Stages): Promise<void> {
  if (job.download !== null) {
    beginStage({ title: `Downloading ${job.model}`, amount: (done, total) => `${done} of ${total} MB` });
    await backend.downloadSpeechModel(id, job.model);
    if (isStopping()) return;
  }
  beginStage({
    title: `Transcribing ${job.name}`,
    amount: (done, total) => `${clock(done * 1e9)} of ${clock(total * 1e9)}`,
  });
  const { summary, warnings } = await backend.transcribe(id, job.source, job.model, job.language);
  await refresh();
  notify(summary === null ? "No transcript was made" : `Transcribed ${job.name}: ${summary}`, warnings);
}
