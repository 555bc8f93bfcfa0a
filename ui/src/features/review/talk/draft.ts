/** The comment that is being written on each item. It waits there while the person looks at another. */

import {
  backend,
  type ChoiceId,
  type CommentId,
  type ItemId,
  type Stroke,
  type StrokeShape,
} from "../../../backend";
import { whenProjectChanges, write } from "../../../state/project";
import { Store, useStore } from "../../../state/store";
import type { Footage } from "./footage";

export type Draft = {
  text: string;
  replyTo: CommentId | null;
  option: ChoiceId | null;
  /** Whether it is about the frame on screen, or the marked ones. */
  isPinned: boolean;
  tool: StrokeShape | null;
  /** With the moment of the source that it was drawn on. */
  drawing: { atNs: number; strokes: Stroke[] } | null;
};

const BLANK: Draft = { text: "", replyTo: null, option: null, isPinned: false, tool: null, drawing: null };

const drafts = new Store<Record<ItemId, Draft | undefined>>({});

/** The comment whose frames and drawing show. */
export const chosenComment = new Store<CommentId | null>(null);

whenProjectChanges(() => drafts.set({}));

export function useDraft(item: ItemId): Draft | undefined {
  return useStore(drafts)[item];
}

/** Begins one if there is none. */
export function reviseDraft(item: ItemId, change: Partial<Draft>): void {
  drafts.set({ ...drafts.get(), [item]: { ...BLANK, ...drafts.get()[item], ...change } });
}

export function dropDraft(item: ItemId): void {
  drafts.set({ ...drafts.get(), [item]: undefined });
}

export function saysAnything(draft: Draft): boolean {
  return draft.text.trim() !== "" || draft.drawing !== null;
}

/** A moment in the first and in the last frame that it is about. A drawing is on the first. */
export function framesOf({ isPinned, drawing }: Draft, footage: Footage | null): [number, number] | null {
  const state = footage?.player.getState();
  if (!footage || !state?.media) return drawing && [drawing.atNs, drawing.atNs];
  if (!isPinned && !drawing) return null;
  const [first, last] = state.marks ? state.table.framesOf(state.marks) : [state.target, state.target];
  const from = drawing?.atNs ?? footage.momentOf(first);
  return [from, state.marks ? Math.max(from, footage.momentOf(last)) : from];
}

/** Does nothing if there is nothing to send. The draft comes back if it could not be saved. */
export async function sendDraft(item: ItemId, footage: Footage | null): Promise<void> {
  const draft = drafts.get()[item];
  if (!draft || !saysAnything(draft)) return;
  const { text, replyTo, option, drawing } = draft;
  const comment = {
    item,
    reply_to: replyTo,
    text,
    option,
    frames: framesOf(draft, footage),
    drawing: drawing?.strokes ?? [],
  };
  dropDraft(item);
  footage?.player.setMarks(null);
  if ((await write(() => backend.addComment(comment))) === undefined) reviseDraft(item, draft);
}
