/** Typing into a record: safe from a crash at every keystroke, and one undo step when it is finished. */

import { useEffect, useState } from "react";
import { backend, type Revision } from "../backend";
import { notifyFailure } from "./notices";
import { inTurn, unfinishedEdits, whenProjectChanges, write } from "./project";
import { Store, useStore } from "./store";

/** Long enough for the checks of a keystroke to be answered before the disk holds the project up. */
const KEEP_AFTER_MS = 40;

export type Change<T> = (record: T) => T;

export type Editor<T> = {
  /** As the person sees it, with what is not saved yet. */
  record: T;
  /** Part of an edit, such as a keystroke. It is kept safe, but is no undo step until `finish`. */
  type: (change: Change<T>) => void;
  finish: () => void;
  /** A whole edit. */
  apply: (change: Change<T>) => void;
};

export type Saving<T> = Record<"keep" | "save", (before: T, after: T) => Promise<null>>;

export function asRevisions<T>(revision: (both: [T, T]) => Revision): Saving<T> {
  return {
    keep: (before, after) => backend.keepRevising(revision([before, after])),
    save: (before, after) => backend.saveRevision(revision([before, after])),
  };
}

/** What the project has, or is about to have, and what has been made of it since. */
type Unsaved<T> = { before: T; after: T };

// Text that could not be saved to one project must never reach the next.
whenProjectChanges(() => unfinishedEdits.clear());

class Editing<T> {
  readonly unsaved = new Store<Unsaved<T> | null>(null);
  saved: T;
  readonly #saving: Saving<T>;
  #keeping = false;
  #isClosed = false;

  constructor(saved: T, saving: Saving<T>) {
    this.saved = saved;
    this.#saving = saving;
  }

  readonly type = (change: Change<T>): void => {
    this.#change(change);
    if (this.#keeping) return;
    this.#keeping = true;
    setTimeout(() => inTurn(this.#keep).catch(notifyFailure), KEEP_AFTER_MS);
  };

  /** Keystrokes that came while the disk was busy go out together. */
  readonly #keep = async (): Promise<void> => {
    this.#keeping = false;
    const unsaved = this.unsaved.get();
    if (unsaved && unsaved.before !== unsaved.after) await this.#saving.keep(unsaved.before, unsaved.after);
  };

  readonly finish = (): void => {
    const { before, after } = this.unsaved.get() ?? {};
    if (!before || !after || before === after) return;
    const saving = { before: after, after };
    this.unsaved.set(saving);
    void write(() => this.#saving.save(before, after)).then((outcome) => {
      const now = this.unsaved.get();
      // After a failure the text stays on screen, and the next edit tries again.
      if (outcome === undefined) this.unsaved.set({ before, after: now?.after ?? after });
      else if (now === saving) this.unsaved.set(null);
      this.#retire();
    });
  };

  /** Text that cannot be saved now outlasts its editor, and the next write tries it again. */
  close(): void {
    this.#isClosed = true;
    if (unfinishedEdits.has(this.finish)) this.finish();
    this.#retire();
  }

  #retire(): void {
    if (this.#isClosed && this.unsaved.get() === null) unfinishedEdits.delete(this.finish);
  }

  readonly apply = (change: Change<T>): void => {
    this.finish();
    this.#change(change);
    this.finish();
  };

  #change(change: Change<T>): void {
    const { before, after } = this.unsaved.get() ?? { before: this.saved, after: this.saved };
    this.unsaved.set({ before, after: change(after) });
  }
}

/** For one record: give the component the record's id as its key. */
export function useEditor<T>(saved: T, saving: Saving<T>): Editor<T> {
  const [editing] = useState(() => new Editing(saved, saving));
  const unsaved = useStore(editing.unsaved);
  editing.saved = saved;
  useEffect(() => {
    unfinishedEdits.add(editing.finish);
    return () => editing.close();
  }, [editing]);
  return {
    record: unsaved?.after ?? saved,
    type: editing.type,
    finish: editing.finish,
    apply: editing.apply,
  };
}
