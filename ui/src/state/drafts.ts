/** Text that is typed but cannot be half-saved in the project, kept so that it outlasts the window. */

import { status } from "./project";
import { remembered, useStore } from "./store";

const drafts = remembered<Record<string, string>>("drafts", {});

const inProject = (name: string): string => `${status.get()?.path}\n${name}`;

/** For when the project goes on under another path. */
export async function takingDraftsAlong(move: () => Promise<unknown>): Promise<void> {
  const before = inProject("");
  await move();
  const moved = (key: string): string => (key.startsWith(before) ? inProject(key.slice(before.length)) : key);
  drafts.set(Object.fromEntries(Object.entries(drafts.get()).map(([key, text]) => [moved(key), text])));
}

export function draftOf(name: string): string | undefined {
  return drafts.get()[inProject(name)];
}

export function setDraft(name: string, text: string | undefined): void {
  const { [inProject(name)]: _, ...others } = drafts.get();
  drafts.set(text === undefined ? others : { ...others, [inProject(name)]: text });
}

/** Gives `draftOf`, and draws again whenever a draft changes. */
export function useDrafts(): typeof draftOf {
  useStore(drafts);
  return draftOf;
}
