import { backend, type Item } from "../../backend";
import { type Change as ChangeOf, type Editor as EditorOf, useEditor } from "../../state/editing";

export type Change = ChangeOf<Item>;
export type Editor = Omit<EditorOf<Item>, "record"> & { item: Item };

export function useEditing(saved: Item): Editor {
  const { record, ...editor } = useEditor(saved, { keep: backend.keepTyping, save: backend.saveItem });
  return { item: record, ...editor };
}
