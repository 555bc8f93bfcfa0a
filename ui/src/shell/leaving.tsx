/** Quitting, and leaving a project, stop its jobs, so both ask first. */

import { quit } from "../backend";
import { confirm } from "../components";
import { cancelJobs, jobs } from "../state/jobs";

/** Says whether to go on. By then no job is left that could end in another project. */
export async function stopJobsTo(leave: string): Promise<boolean> {
  const unfinished = jobs.get().filter(({ state }) => state !== "stopping");
  const [them, are] = unfinished.length === 1 ? ["the job", "This job has"] : ["the jobs", "These jobs have"];
  const isAgreed =
    unfinished.length === 0 ||
    (await confirm({
      title: `Stop ${them} and ${leave}?`,
      verb: `Stop and ${leave}`,
      refusal: "Keep working",
      children: (
        <>
          <p>{are} not finished:</p>
          <ul className="unfinished-jobs">
            {unfinished.map(({ id, title }) => (
              <li key={id} dir="auto">
                {title}
              </li>
            ))}
          </ul>
          <p className="soft">Your edits are saved.</p>
        </>
      ),
    }));
  if (isAgreed) await cancelJobs();
  return isAgreed;
}

export async function askToQuit(): Promise<void> {
  // A job gets the time to clear its files away, but one that does not stop must not hold the window open.
  const wasAskedBefore = jobs.get().every(({ state }) => state === "stopping");
  if (wasAskedBefore || (await stopJobsTo("quit"))) await quit();
}
