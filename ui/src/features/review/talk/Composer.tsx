import { Eraser, type LucideIcon, MapPin, MoveUpRight, PenLine, Square, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import type { ChoiceId, ItemId, StrokeShape, Thread } from "../../../backend";
import { useCommands } from "../../../commands";
import { Button, GrowingText, Select } from "../../../components";
import { composerCommands } from "../commands";
import { type Draft, dropDraft, framesOf, reviseDraft, saysAnything, sendDraft, useDraft } from "./draft";
import { FrameNames } from "./FrameNames";
import type { Footage } from "./footage";

const TOOLS: [StrokeShape, string, LucideIcon][] = [
  ["arrow", "Draw an arrow", MoveUpRight],
  ["box", "Draw a box", Square],
  ["free", "Draw by hand", PenLine],
];

export type Talk = {
  item: ItemId;
  options: [ChoiceId, string][];
  threads: Thread[];
  footage: Footage | null;
};

export function Composer(talk: Talk): ReactNode {
  const draft = useDraft(talk.item);
  return draft && <Open {...talk} draft={draft} />;
}

function Open({ item, options, threads, footage, draft }: Talk & { draft: Draft }): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const revise = (change: Partial<Draft>): void => reviseDraft(item, change);
  const send = (): Promise<void> => sendDraft(item, footage);
  useCommands(composerCommands, { send: saysAnything(draft) && send });
  // biome-ignore lint/correctness/useExhaustiveDependencies: whatever is done to the draft, typing comes next.
  useEffect(() => field.current?.focus(), [draft]);
  const sendOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    void send();
  };

  const takeTool = (tool: StrokeShape | null): void => {
    const marks = footage?.player.getState().marks;
    // A drawing lies on the comment's first frame.
    if (tool && marks && draft.isPinned && !draft.drawing) footage?.player.seekToTime(marks.start_ns);
    revise({ tool });
  };

  const answered = threads.find(({ first }) => first.id === draft.replyTo)?.first;
  const kind = footage?.player.getState().media?.kind;
  const label = answered ? `Reply to ${answered.author_name}` : "Comment";
  const isPinned = draft.isPinned || draft.drawing !== null;
  return (
    <section className="stack composer" aria-label={label}>
      <div className="row">
        <bdi className="label grow one-line">{label}</bdi>
        {!answered && (
          <Select<ChoiceId | null>
            label="About"
            hideLabel
            options={[[null, "The whole item"], ...options]}
            value={draft.option}
            onChange={(option) => revise({ option })}
          />
        )}
        <Button icon={X} label="Discard it" onPress={() => dropDraft(item)} />
      </div>
      <GrowingText
        ref={field}
        label={label}
        value={draft.text}
        onChange={(text) => revise({ text })}
        onKeyDown={sendOnEnter}
      />
      <div className="row composer-tools">
        {kind && kind !== "still" && (
          <Button
            look="quiet"
            icon={MapPin}
            label="Pin it to this frame, or to those between I and O"
            aria-pressed={isPinned}
            onPress={() =>
              revise(isPinned ? { isPinned: false, drawing: null, tool: null } : { isPinned: true })
            }
          >
            <FrameNames footage={footage} frames={() => framesOf({ ...draft, isPinned: true }, footage)} />
          </Button>
        )}
        {kind &&
          kind !== "audio" &&
          TOOLS.map(([tool, title, icon]) => (
            <Button
              key={tool}
              icon={icon}
              label={title}
              aria-pressed={tool === draft.tool}
              onPress={() => takeTool(tool === draft.tool ? null : tool)}
            />
          ))}
        {draft.drawing && (
          <Button icon={Eraser} label="Clear the drawing" onPress={() => revise({ drawing: null })} />
        )}
        <span className="grow" />
        <Button look="primary" isDisabled={!saysAnything(draft)} onPress={send}>
          Send <kbd>Enter</kbd>
        </Button>
      </div>
    </section>
  );
}
