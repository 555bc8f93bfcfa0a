import { backend, type ModelCard } from "../backend";
import { hasJobOn, runJob } from "../state/jobs";
import { refresh } from "../state/project";

export const subjectOf = ({ name }: ModelCard): string => `model ${name}`;

export function lackingForNarrator(models: ModelCard[]): ModelCard[] {
  return models.filter(({ is_for_narrator, installed }) => is_for_narrator && !installed);
}

export function totalSize(models: ModelCard[]): string {
  return `${Math.ceil(models.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6)} MB`;
}

/** One after another, as jobs that go on when the dialog closes. One that fails or is cancelled ends the rest. */
export async function download(models: ModelCard[]): Promise<void> {
  for (const model of models.filter((model) => !hasJobOn(subjectOf(model)))) {
    const title = `Downloading ${model.title}`;
    await runJob(
      title,
      (job, { beginStage }) => {
        beginStage({ title, amount: (done, total) => `${done} of ${total} MB` });
        return backend.getModel(job, model.name).finally(() => refresh(["models"]));
      },
      { queue: "download", subject: subjectOf(model) },
    );
  }
}
