import { ArrowLeftToLine, ArrowRightToLine, Merge, Scissors, Trash2, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { createPortal } from "react-dom";
import type { Cue, CueEdit, Span } from "../../../backend";
import { useCommands } from "../../../commands";
import { Button, GrowingText, Segmented, TextField } from "../../../components";
import { usePlayerState } from "../../../player";
import { player } from "../../../player/annotatePlayer";
import { asRevisions, useEditor } from "../../../state/editing";
import { cueCommands, transcriptCommands } from "./commands";

const SAVING = asRevisions<Cue>((cue) => ({ cue }));
const VOICES = [
  ["narrator", "Narrator"],
  ["work", "The work"],
] as const;

type Props = {
  saved: Cue;
  /** In the cue's row, where its text is edited. The rest of the editor is docked, so that no row moves. */
  textSlot: HTMLElement | null;
  selected: [start: number, end: number] | null;
  change: (change: CueEdit) => unknown;
  close: () => void;
};

export function CueEditor({ saved, textSlot, selected, change, close }: Props): ReactNode {
  const { record: cue, type, finish, apply } = useEditor(saved, SAVING);
  const text = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    const field = textSlot && text.current;
    field?.focus();
    field?.setSelectionRange(...(selected ?? ([field.value.length, field.value.length] as const)));
  }, [textSlot, selected]);

  const hasPlayhead = usePlayerState(player, ({ media }) => media !== null);
  const now = (): number => player.getState().timeNs;
  const retime = (span: Span): void => apply((cue) => ({ ...cue, span }));
  const { start_ns, end_ns } = cue.span;
  /** The backend counts characters, and the field counts UTF-16 units. */
  const cursor = (): number => [...cue.text.slice(0, text.current?.selectionStart)].length;
  useCommands(transcriptCommands, { edit: () => text.current?.focus() });
  useCommands(cueCommands, {
    split: () => change({ split: { cue: cue.id, at: cursor(), playhead_ns: now() } }),
    merge: () => change({ merge_with_next: cue.id }),
    // Past its other end, the whole cue moves.
    startHere:
      hasPlayhead &&
      (() => retime({ start_ns: now(), end_ns: now() < end_ns ? end_ns : now() + end_ns - start_ns })),
    endHere:
      hasPlayhead &&
      (() =>
        retime({
          start_ns: now() > start_ns ? start_ns : Math.max(0, now() - (end_ns - start_ns)),
          end_ns: now(),
        })),
    remove: () => change({ delete: [cue.id] }),
    close,
  });
  const closeOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    close();
  };

  return (
    <form
      className="stack docked-editor"
      aria-label="Cue"
      data-project-text
      onBlur={finish}
      onSubmit={(event) => event.preventDefault()}
    >
      <div className="row docked-tools">
        <Button icon={Scissors} command={cueCommands.split} preventFocusOnPress />
        <Button icon={Merge} command={cueCommands.merge} />
        <Button icon={Trash2} command={cueCommands.remove} />
        <span className="grow" />
        <Button icon={X} command={cueCommands.close} />
      </div>
      {textSlot &&
        createPortal(
          <GrowingText
            ref={text}
            label="The cue's text"
            value={cue.text}
            onChange={(text) => type((cue) => ({ ...cue, text }))}
            onKeyDown={closeOnEnter}
          />,
          textSlot,
        )}
      <div className="row cue-times small">
        <Button look="quiet" icon={ArrowLeftToLine} command={cueCommands.startHere}>
          {player.formatTime(start_ns)}
        </Button>
        <Button look="quiet" icon={ArrowRightToLine} command={cueCommands.endHere}>
          {player.formatTime(end_ns)}
        </Button>
      </div>
      <TextField
        label="Speaker"
        value={cue.speaker ?? ""}
        onChange={(name) => type((cue) => ({ ...cue, speaker: name || null }))}
      />
      <Segmented
        label="Whose voice"
        allows="optional"
        options={VOICES}
        chosen={cue.voice ? [cue.voice] : []}
        onChange={([voice]) => apply((cue) => ({ ...cue, voice: voice ?? null }))}
      />
    </form>
  );
}
