import { CirclePause } from "lucide-react";
import type { ReactNode } from "react";
import { startJob } from "../../assistant/jobs";
import { backend, type Unfinished } from "../../backend";
import { Button } from "../../components";
import { jobs } from "../../state/jobs";
import { notifyFailure } from "../../state/notices";
import { refresh, useProjectQuery } from "../../state/project";
import { useStore } from "../../state/store";

/** The jobs that were stopped, and can be resumed. One that is running is unfinished too, so none shows then. */
export function UnfinishedJobs(): ReactNode {
  const isBusy = useStore(jobs).some(({ queue }) => queue === "assistant");
  const stopped = useProjectQuery(["disk", "jobs"], ["unfinished jobs"], backend.unfinishedJobs).data ?? [];
  return !isBusy && stopped.map((job) => <Stopped key={job.id} {...job} />);
}

function Stopped({ id, title, job, model }: Unfinished): ReactNode {
  const discard = (): Promise<void> => backend.discardJob(id).then(() => refresh(["jobs"]), notifyFailure);
  return (
    <div className="row unfinished-job">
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
