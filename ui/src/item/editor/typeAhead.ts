/** Catches what is typed between N and the new item's appearance, which would otherwise run as commands. */

import type { ItemId } from "../../backend";

type TypeAhead = { field: HTMLTextAreaElement; isComposing: boolean; item?: ItemId };

let waiting: TypeAhead | null = null;

export async function startTypingIn(create: () => Promise<ItemId | undefined>): Promise<void> {
  waiting?.field.remove();
  const field = Object.assign(document.createElement("textarea"), { className: "type-ahead" });
  const mine: TypeAhead = { field, isComposing: false };
  field.addEventListener("compositionstart", () => (mine.isComposing = true));
  field.addEventListener("compositionend", () => (mine.isComposing = false));
  document.body.append(field);
  field.focus();
  waiting = mine;
  mine.item = await create();
  if (mine.item === undefined) field.remove();
}

/** If `item` is the new one, gives its question's field the focus, and `onType` the text. */
export function takeTypedAhead(item: ItemId, stem: HTMLElement | null, onType: (text: string) => void): void {
  if (waiting?.item !== item) return;
  const { field, isComposing } = waiting;
  waiting = null;
  const handOver = (): void => {
    if (document.activeElement === field || !isComposing) stem?.focus();
    field.remove();
  };
  if (field.value !== "") onType(field.value);
  if (isComposing) {
    // A composition cannot move to another field, so it ends in this one while the question's shows it.
    field.addEventListener("input", () => onType(field.value));
    field.addEventListener("compositionend", handOver);
  } else handOver();
}
