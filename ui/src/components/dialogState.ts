/** What was entered in a dialog outlasts the dialog, until it is submitted or the project is left. */

import { useEffect, useState } from "react";
import { whenProjectChanges } from "../state/project";
import { useStore } from "../state/store";
import { DialogDrafts } from "./dialogDrafts";
import { useStable } from "./stable";

export const dialogDrafts = new DialogDrafts();

whenProjectChanges(() => dialogDrafts.clear());

type Setter<T> = (next: T | ((now: T) => T)) => void;

/**
 * `useState` for a field of a dialog. `name` says which field, and of what: `["comment", item]`. Where the field
 * replaces a whole record, put that record in the name, so that an old draft cannot undo newer changes.
 * Not for secrets.
 */
export function useDialogState<T>(name: unknown[], initial: T | (() => T)): [T, Setter<T>] {
  const key = JSON.stringify(name);
  const [first] = useState(initial);
  useStore(dialogDrafts.changes);
  useEffect(() => dialogDrafts.show(key), [key]);
  const set: Setter<T> = useStable((next) =>
    dialogDrafts.set(key, next instanceof Function ? next(dialogDrafts.get(key, first)) : next, first),
  );
  return [dialogDrafts.get(key, first), set];
}
