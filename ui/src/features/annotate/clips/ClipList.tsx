import { Check, Film } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Caption, SourceId } from "../../../backend";
import { useCommands } from "../../../commands";
import { EmptyState, GrowingText } from "../../../components";
import { DraftedNote } from "../../../item/DraftedNote";
import { useClips } from "../../../source/queries";
import { asRevisions, useEditor } from "../../../state/editing";
import { clock } from "../../../text";
import { transcriptCommands } from "../transcript/commands";
import { TimedList, useCurrent } from "../transcript/TimedList";

const SAVING = asRevisions<Caption>((caption) => ({ caption }));
const PARTS = [
  ["colour", "Colour"],
  ["composition", "Composition"],
  ["motion", "Motion"],
  ["context", "Context"],
] as const;

export function ClipList({ source }: { source: SourceId }): ReactNode {
  const clips = useClips(source);
  const current = Math.max(useCurrent(clips), 0);
  // While someone types, the film may play on into the next clip.
  const [typingIn, setTypingIn] = useState<number | null>(null);
  const edited = clips[typingIn ?? current];
  if (edited === undefined) {
    return (
      <EmptyState icon={Film} title="No clips">
        A source is cut into clips once its length is known. Add its file to the Library.
      </EmptyState>
    );
  }
  return (
    <>
      <TimedList
        rows={clips}
        keyOf={({ caption }) => caption.id}
        onPick={({ caption }) => typingIn !== null && setTypingIn(caption.clip)}
      >
        {({ span, narration, caption, captioned }) => (
          <>
            <span className="cue-margin small faint">
              <b>{caption.clip}</b>
              {clock(span.start_ns)}
              {captioned && <Check aria-label="Captioned" />}
            </span>
            <span className="grow">
              <span className="clip-narration" dir="auto">
                {narration || <span className="faint">No narration</span>}
              </span>
              {captioned && (
                <span className="clip-caption small" dir="auto">
                  {PARTS.flatMap(([part]) => caption[part] || []).join(" · ")}
                </span>
              )}
            </span>
          </>
        )}
      </TimedList>
      <CaptionEditor
        key={edited.caption.id}
        saved={edited.caption}
        focused={typingIn !== null}
        onFocus={(within) => setTypingIn(within ? edited.caption.clip : null)}
      />
    </>
  );
}

function CaptionEditor({
  saved,
  focused,
  onFocus,
}: {
  saved: Caption;
  focused: boolean;
  onFocus: (within: boolean) => void;
}): ReactNode {
  const { record: caption, type, finish } = useEditor(saved, SAVING);
  const first = useRef<HTMLTextAreaElement>(null);
  const [startsFocused] = useState(focused);
  useEffect(() => void (startsFocused && first.current?.focus()), [startsFocused]);
  useCommands(transcriptCommands, { edit: () => first.current?.focus() });
  return (
    <form
      className="stack docked-editor"
      aria-label="Caption"
      data-project-text
      onFocus={() => onFocus(true)}
      onBlur={({ currentTarget, relatedTarget }) => {
        finish();
        if (!currentTarget.contains(relatedTarget)) onFocus(false);
      }}
    >
      <div className="row docked-tools">
        <span className="grow label">Caption of clip {caption.clip}</span>
        <span className="small faint">For authors only</span>
      </div>
      {PARTS.map(([part, title], at) => (
        <GrowingText
          key={part}
          ref={at === 0 ? first : undefined}
          label={title}
          placeholder={title}
          value={caption[part]}
          onChange={(text) => type((caption) => ({ ...caption, [part]: text }))}
        />
      ))}
      <DraftedNote by={caption.drafted_by} />
    </form>
  );
}
