import { type ReactNode, useEffect, useState } from "react";
import { assistantCommands } from "../assistant/commands";
import { holdQuitting } from "../backend";
import type { JobSlot } from "../backend/jobSlots";
import { useCommands } from "../commands";
import { windowCommands } from "../commands/project";
import { Button } from "../components";
import { transcribeCommands } from "../features/annotate/transcript/transcribeJob";
import { cancelJobs, type Job, jobs } from "../state/jobs";
import { notifyFailure } from "../state/notices";
import { useStore } from "../state/store";
import { askToQuit } from "./leaving";

/** Work that ends at once should not make the workspace jump. */
const SHOW_AFTER_MS = 300;

/** Every job that runs or waits, under whichever workspace is open. */
export function Jobs(): ReactNode {
  const all = useStore(jobs);
  const isBusy = all.length > 0;
  const stopAllIn = (slot: JobSlot): false | (() => unknown) =>
    all.some((job) => job.slot === slot) && (() => cancelJobs((job) => job.slot === slot));
  useCommands(windowCommands, { cancelJobs: isBusy && (() => cancelJobs()) });
  useCommands(transcribeCommands, { stop: stopAllIn("speech") });
  useCommands(assistantCommands, { stop: stopAllIn("assistant") });
  // Only while there is a reason, so that a page that hangs can still be closed.
  useEffect(() => (isBusy ? holdQuitting(() => askToQuit().catch(notifyFailure)) : undefined), [isBusy]);
  const [isShown, setIsShown] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsShown(isBusy), isBusy ? SHOW_AFTER_MS : 0);
    return () => clearTimeout(timer);
  }, [isBusy]);

  if (!isBusy || !isShown) return null;
  return (
    <section className="jobs" aria-label="Jobs" aria-live="polite">
      {all.map((job) => (
        <JobRow key={job.id} job={job} />
      ))}
    </section>
  );
}

function JobRow({ job }: { job: Job }): ReactNode {
  const { id, title, slot, state, done, total, heldUp } = job;
  return (
    <div className="row job" data-slot={slot} data-state={state}>
      <bdi className="one-line job-title">{title}</bdi>
      {/* Read out, words that change every second would drown everything else. */}
      <span className="one-line grow soft small" aria-hidden={!heldUp}>
        {stateInWords(job)}
      </span>
      {state !== "waiting" && <progress aria-label={title} value={done} max={total || 1} />}
      <Button
        look="quiet"
        aria-label={`Cancel: ${title}`}
        isDisabled={state === "stopping"}
        onPress={() => cancelJobs((other) => other.id === id)}
      >
        Cancel
      </Button>
    </div>
  );
}

function stateInWords({ state, done, total, doing, heldUp, amount }: Job): string {
  if (state === "waiting") return "Waiting its turn";
  if (state === "stopping") return "Stopping…";
  if (heldUp || doing || total === 0) return heldUp ?? doing ?? "";
  return amount?.(done, total) ?? `${Math.floor((100 * done) / total)}%`;
}
