/** What each control of the option list does to an item. */

import { type Choice, type ChoiceId, newId } from "../../backend";
import type { Change } from "./useEditing";

export function emptyOption(): Choice {
  return { id: newId(), text: "", key: false, strategy: null };
}

export function setText(id: ChoiceId, text: string): Change {
  return (item) => ({
    ...item,
    options: item.options.map((option) => (option.id === id ? { ...option, text } : option)),
  });
}

/** Like radio buttons, unless the item allows several answers. */
export function toggleKey(id: ChoiceId): Change {
  return (item) => ({
    ...item,
    options: item.options.map((option) => ({
      ...option,
      key: option.id === id ? !(option.key && item.multi_select) : option.key && item.multi_select,
    })),
  });
}

export function insert(option: Choice, at: number): Change {
  return (item) => ({ ...item, options: item.options.toSpliced(at, 0, option) });
}

export function remove(id: ChoiceId): Change {
  return (item) => ({ ...item, options: item.options.filter((option) => option.id !== id) });
}

/** An order that a person has chosen is not shuffled afterwards. */
export function move(option: Choice, to: number): Change {
  return (item) => ({
    ...insert(item.options.find(({ id }) => id === option.id) ?? option, to)(remove(option.id)(item)),
    keys_first: false,
  });
}
