/** All that the page asks the backend about running jobs. The backend runs one job at a time in each slot. */

import { commands } from "./bindings";

export type JobSlot = "task" | "write" | "speech" | "assistant";

export type JobProgress = {
  done: number;
  total: number;
  /** Where the backend has a better name for the job than the page. */
  title?: string;
  doing?: string;
  /** Why it is not getting on. */
  heldUp?: string;
};

type Slot = { progress: () => Promise<JobProgress>; cancel: () => Promise<void> };

const counted = (ask: () => Promise<[number, number]>) => async (): Promise<JobProgress> => {
  const [done, total] = await ask();
  return { done, total };
};

async function assistantProgress(): Promise<JobProgress> {
  const { title, done, total, doing, held_up } = await commands.assistantActivity();
  return { done, total, title: title || undefined, doing, heldUp: held_up ?? undefined };
}

export const jobSlots: Record<JobSlot, Slot> = {
  task: { progress: counted(commands.taskProgress), cancel: commands.cancelTask },
  write: { progress: counted(commands.writeProgress), cancel: commands.cancelWrite },
  speech: { progress: counted(commands.speechProgress), cancel: commands.cancelSpeech },
  assistant: { progress: assistantProgress, cancel: commands.cancelAssistant },
};
