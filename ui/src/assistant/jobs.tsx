/** The assistant's jobs run one after another, since each keeps the model busy. */

import { backend, type EndpointCard, type JobId, type Task } from "../backend";
import { confirm } from "../components";
import { cancelJobs, hasJobOn, runJob } from "../state/jobs";
import { notify, notifyFailure, warn } from "../state/notices";
import { inTurn, refresh, write } from "../state/project";
import { showAssistant } from "./view";
import { LeavesTheMachine } from "./Whereabouts";

const REFRESH_MS = 400;

/** A job can cost hours or money, and send the project elsewhere, so a command with a key asks first. */
export async function askToStartJob(job: Task): Promise<void> {
  const card = await endpointOrAskForOne();
  if (!card) return;
  const isAgreed = await confirm({
    title: "Start the assistant?",
    verb: "Start",
    children: (
      <>
        <p>
          <b>{await backend.assistantTaskTitle(job)}</b>, with {card.endpoint.model || "the server's model"}.
        </p>
        <LeavesTheMachine notice={card.notice} />
        <p className="soft">You can keep working, and cancel it at any time.</p>
      </>
    ),
  });
  if (isAgreed) await enqueue(job, null);
}

/** For a button that names the job and has no key. `model` stands in for the endpoint's own. */
export async function startJob(job: Task, model: string | null = null): Promise<void> {
  if (await endpointOrAskForOne()) await enqueue(job, model);
}

async function endpointOrAskForOne(): Promise<EndpointCard | null> {
  // Through `write`, so that the job sees what is being typed.
  const card = await write(backend.endpoint);
  if (card) return card;
  showAssistant("endpoint");
  notify("The assistant needs a model server first.");
  return null;
}

async function enqueue(job: Task, model: string | null): Promise<void> {
  const subject = JSON.stringify([job, model]);
  const title = await backend.assistantTaskTitle(job);
  if (hasJobOn(subject)) return notify("The assistant has that job already.");
  await runJob(title, (id) => assist(id, job, model), { queue: "assistant", subject }).catch(notifyFailure);
}

/** Not through `write`: edits must not wait for it. */
async function assist(id: JobId, job: Task, model: string | null): Promise<void> {
  // Its results show as they come.
  const poll = setInterval(() => inTurn(() => refresh()).catch(notifyFailure), REFRESH_MS);
  let isWhole = false;
  try {
    const { summary, stopped, failures, warnings } = await backend.assist(id, job, model);
    isWhole = stopped === null;
    if (isWhole) notify(summary, [...failures, ...warnings]);
    else warn(`${summary} ${stopped}`, [...failures, ...warnings]);
  } finally {
    clearInterval(poll);
    // Those that wait may build on this one.
    if (!isWhole) void cancelJobs(({ queue, state }) => queue === "assistant" && state === "waiting");
    await refresh(["jobs"]);
  }
}
