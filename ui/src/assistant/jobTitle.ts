import type { Job } from "../backend";
import { count } from "../text";

/** What a job will do, before it has started and the backend has named it. */
export function jobTitle(job: Job): string {
  const sources = (ids: string[]): string =>
    ids.length === 0 ? "every source that needs it" : count(ids.length, "source");
  switch (job.kind) {
    case "keywords":
      return `Suggesting keywords for ${job.category}`;
    case "screen":
      return `Screening ${sources(job.sources)}`;
    case "caption":
      return `Captioning ${sources(job.sources)}`;
    case "draft":
      return `Drafting items for ${sources(job.sources)}`;
    case "regenerate":
      return `Drafting ${job.items.length === 0 ? "every rejected item" : count(job.items.length, "item")} again`;
    case "blind":
      return `Trying ${job.items.length === 0 ? "the items" : count(job.items.length, "item")} without the media`;
    case "run":
      return "Running the benchmark";
    case "judge":
      return "Judging a run";
  }
}
