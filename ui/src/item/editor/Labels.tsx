import "./labels.css";

import { ChevronRight, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AUDIO_CLASSES, TASK_TYPES } from "../../backend";
import { Button, Segmented, SuggestField, TextField } from "../../components";
import { remembered, useStore } from "../../state/store";
import type { Editor } from "./useEditing";

const NEEDS = [
  ["picture", "Picture"],
  ["sound", "Sound"],
  ["both", "Both"],
] as const;

const shown = remembered("labels shown", false);

/** What the item was written from. */
export function Narration({ editor: { item, apply } }: { editor: Editor }): ReactNode {
  if (item.narration === "") return null;
  return (
    <div className="field">
      <span className="label">From the narration</span>
      <div className="row kept-narration">
        <blockquote className="quotation grow selectable" dir="auto">
          {item.narration}
        </blockquote>
        <Button
          icon={X}
          label="Forget the narration"
          onPress={() => apply((item) => ({ ...item, narration: "" }))}
        />
      </div>
    </div>
  );
}

/** Tags, and what WorldSense records of a question. Folded away until someone uses them. */
export function Labels({ editor: { item, type, apply } }: { editor: Editor }): ReactNode {
  const open = useStore(shown);
  // The field keeps its commas and spaces while it is typed in.
  const [typedTags, setTypedTags] = useState<string | null>(null);
  const typeTags = (text: string): void => {
    setTypedTags(text);
    type((item) => ({ ...item, tags: [...new Set(text.split(",").flatMap((tag) => tag.trim() || []))] }));
  };
  const summary = [...item.tags, item.task_type, ...item.audio_classes, item.needs && `needs ${item.needs}`]
    .filter(Boolean)
    .join(", ");
  return (
    <details className="labels" open={open} onToggle={({ currentTarget }) => shown.set(currentTarget.open)}>
      <summary className="row label">
        <ChevronRight />
        Tags, task and sound
        {!open && <span className="grow one-line faint">{summary}</span>}
      </summary>
      {open && (
        <div className="stack">
          <TextField
            label="Tags, with commas between"
            value={typedTags ?? item.tags.join(", ")}
            onChange={typeTags}
            onBlur={() => setTypedTags(null)}
          />
          <SuggestField
            label="Task type"
            suggestions={[...TASK_TYPES]}
            value={item.task_type}
            onChange={(task_type) => type((item) => ({ ...item, task_type }))}
          />
          <div className="field">
            <span className="label">What is heard</span>
            <Segmented<string>
              label="What is heard"
              allows="several"
              options={AUDIO_CLASSES.map((name) => [name, name] as const)}
              chosen={item.audio_classes}
              onChange={(audio_classes) => apply((item) => ({ ...item, audio_classes }))}
            />
          </div>
          <div className="field">
            <span className="label">The answer needs</span>
            <Segmented
              label="The answer needs"
              allows="optional"
              options={NEEDS}
              chosen={item.needs ? [item.needs] : []}
              onChange={([needs]) => apply((item) => ({ ...item, needs: needs ?? null }))}
            />
          </div>
        </div>
      )}
    </details>
  );
}
