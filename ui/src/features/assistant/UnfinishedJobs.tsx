import "./assistant.css";

import { CirclePause } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { assistantCommands } from "../../assistant/commands";
import { running, startJob, stopJobs, waiting } from "../../assistant/jobs";
import { type Activity, backend, type Unfinished } from "../../backend";
import { useCommands } from "../../commands";
import { Button } from "../../components";
import { notifyFailure } from "../../state/notices";
import { place } from "../../state/place";
import { inTurn, refresh, useProjectQuery } from "../../state/project";
import { useStore } from "../../state/store";

const POLL_MS = 400;

/** Floats over the other workspaces for as long as the work goes on. */
export function AssistantProgress(): ReactNode {
  const isElsewhere = useStore(place).workspace !== "assistant";
  return useStore(running) && isElsewhere && <Progress className="notice task assistant-task" />;
}

/** The job in hand, or else those that were stopped. */
export function JobStrip(): ReactNode {
  const current = useStore(running);
  const stopped = useProjectQuery(["disk", "jobs"], ["unfinished jobs"], backend.unfinishedJobs).data ?? [];
  if (current) return <Progress className="row job-strip assistant-task" />;
  return stopped.map((job) => <Stopped key={job.id} {...job} />);
}

function Progress({ className }: { className: string }): ReactNode {
  const others = useStore(waiting).length;
  const [activity, setActivity] = useState<Activity | null>(null);
  useCommands(assistantCommands, { stop: stopJobs });
  useEffect(() => {
    const look = (): Promise<void> => backend.assistantActivity().then(setActivity);
    // The job writes through a connection of its own, so its results have to be asked for.
    const poll = setInterval(
      () =>
        void look()
          .then(() => inTurn(() => refresh()))
          .catch(notifyFailure),
      POLL_MS,
    );
    void look();
    return () => clearInterval(poll);
  }, []);
  const title = activity?.title || "Starting the assistant";
  return (
    <div className={className}>
      <span className="one-line job-title">{title}</span>
      {/* Read out, words that change every few seconds would drown everything else. */}
      <span className="one-line grow soft small" aria-hidden={!activity?.held_up}>
        {activity?.held_up ?? activity?.doing}
        {others > 0 && ` · ${others} waiting`}
      </span>
      <progress aria-label={title} value={activity?.done ?? 0} max={activity?.total || 1} />
      <Button command={assistantCommands.stop}>{others > 0 ? "Cancel all" : "Cancel"}</Button>
    </div>
  );
}

function Stopped({ id, title, job, model }: Unfinished): ReactNode {
  const discard = (): Promise<void> => backend.discardJob(id).then(() => refresh(["jobs"]), notifyFailure);
  return (
    <div className="row job-strip">
      <CirclePause />
      <span className="one-line job-title">Unfinished: {title}</span>
      <span className="one-line grow soft small">What {model} has answered is kept.</span>
      <Button look="quiet" onPress={discard}>
        Give it up
      </Button>
      <Button onPress={() => startJob(job, model)}>Resume</Button>
    </div>
  );
}
