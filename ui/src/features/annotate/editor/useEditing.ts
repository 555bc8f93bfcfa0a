import { useEffect, useState } from "react";
import { backend, type Item } from "../../../backend";
import { notifyFailure } from "../../../state/notices";
import { inTurn, unfinishedEdits, write } from "../../../state/project";
import { Store, useStore } from "../../../state/store";

export type Change = (item: Item) => Item;

export type Editor = {
  /** As the person sees it, with what is not saved yet. */
  item: Item;
  /** Part of an edit, such as a keystroke. It is kept safe, but is no undo step until `finish`. */
  type: (change: Change) => void;
  finish: () => void;
  /** A whole edit. */
  apply: (change: Change) => void;
};

/** What the project has, or is about to have, and what has been made of it since. */
type Unsaved = { before: Item; after: Item };

class Editing {
  readonly unsaved = new Store<Unsaved | null>(null);
  saved: Item;
  #keeping = false;

  constructor(saved: Item) {
    this.saved = saved;
  }

  readonly type = (change: Change): void => {
    this.#change(change);
    if (this.#keeping) return;
    this.#keeping = true;
    // Keystrokes that come while the disk is busy go out together.
    inTurn(async () => {
      this.#keeping = false;
      const unsaved = this.unsaved.get();
      if (unsaved && unsaved.before !== unsaved.after)
        await backend.keepTyping(unsaved.before, unsaved.after);
    }).catch(notifyFailure);
  };

  readonly finish = (): void => {
    const { before, after } = this.unsaved.get() ?? {};
    if (!before || !after || before === after) return;
    const saving = { before: after, after };
    this.unsaved.set(saving);
    void write(() => backend.saveItem(before, after)).then((outcome) => {
      const now = this.unsaved.get();
      // After a failure the text stays on screen, and the next edit tries again.
      if (outcome === undefined) this.unsaved.set({ before, after: now?.after ?? after });
      else if (now === saving) this.unsaved.set(null);
    });
  };

  readonly apply = (change: Change): void => {
    this.finish();
    this.#change(change);
    this.finish();
  };

  #change(change: Change): void {
    const { before, after } = this.unsaved.get() ?? { before: this.saved, after: this.saved };
    this.unsaved.set({ before, after: change(after) });
  }
}

/** For one item: give the component the item's id as its key. */
export function useEditing(saved: Item): Editor {
  const [editing] = useState(() => new Editing(saved));
  const unsaved = useStore(editing.unsaved);
  editing.saved = saved;
  useEffect(() => {
    unfinishedEdits.add(editing.finish);
    return () => {
      unfinishedEdits.delete(editing.finish);
      editing.finish();
    };
  }, [editing]);
  return { item: unsaved?.after ?? saved, type: editing.type, finish: editing.finish, apply: editing.apply };
}
