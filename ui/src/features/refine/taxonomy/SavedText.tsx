import { type ReactNode, useEffect, useRef, useState } from "react";
import type { TaxonomyEdit } from "../../../backend";
import { GrowingText } from "../../../components";
import { setDraft, useDrafts } from "../../../state/drafts";
import { unfinishedEdits } from "../../../state/project";
import { change } from "./edits";

type Props = {
  label: string;
  hint: string;
  saved: string;
  edit: (text: string) => TaxonomyEdit;
  preview?: (text: string) => ReactNode;
};

/** Saved when the field is left, or before any other change. Text that is refused stays for correction. */
export function SavedText({ label, hint, saved, edit, preview }: Props): ReactNode {
  // The edit names the record and its field.
  const draft = JSON.stringify(edit(""));
  const typed = useDrafts()(draft);
  const unsent = useRef(typed === undefined ? null : edit(typed));
  const [finish] = useState(() => (): void => {
    const wanted = unsent.current;
    unsent.current = null;
    if (wanted)
      void change(wanted).then((done) => done !== undefined && !unsent.current && setDraft(draft, undefined));
  });
  useEffect(() => {
    unfinishedEdits.add(finish);
    return () => {
      unfinishedEdits.delete(finish);
      finish();
    };
  }, [finish]);
  const type = (text: string): void => {
    unsent.current = edit(text);
    setDraft(draft, text);
  };
  return (
    <div className="field">
      <span className="label">{label}</span>
      <GrowingText label={label} placeholder={hint} value={typed ?? saved} onChange={type} onBlur={finish} />
      {preview?.(typed ?? saved)}
    </div>
  );
}
