import { Clapperboard, Mic, Pencil, TextSearch } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import {
  backend,
  type Cue,
  type CueEdit,
  type CueId,
  type SourceId,
  type Span,
  type Voice,
  type VoicesView,
} from "../../../backend";
import { useCommands } from "../../../commands";
import { Button } from "../../../components";
import { player } from "../../../player/annotatePlayer";
import { isMarked } from "../../../player/spans";
import { write } from "../../../state/project";
import { Store, useStore } from "../../../state/store";
import { clock } from "../../../text";
import { settle, unsureAtPlayhead } from "../narrator/unsure";
import { VoiceIcon } from "../narrator/VoiceIcon";
import { CueEditor } from "./CueEditor";
import { transcriptCommands } from "./commands";
import { TimedList, useCurrent } from "./TimedList";
import { wordAt } from "./wordAt";

/** The cue whose editor is open, and the part of its text that is selected at first. */
const editedCue = new Store<{ id: CueId; selected?: [number, number] | null } | null>(null);

/** The marks, as they were when they were last set by selecting cues. */
export const marksOfCues = new Store<Span | null>(null);

/** Opens the editor on a cue that the change made. */
export async function editCues(source: SourceId, change: CueEdit): Promise<void> {
  const made = await write(() => backend.editCues(source, change));
  if (made) editedCue.set({ id: made });
}

type Props = { source: SourceId; cues: Cue[]; voices: VoicesView | undefined };

export function CueList({ source, cues, voices }: Props): ReactNode {
  const heard = useMemo(() => new Map(voices?.heard_in_cues), [voices]);
  const current = cues[Math.max(useCurrent(cues), 0)];
  const editing = useStore(editedCue);
  const edited = cues.find(({ id }) => id === editing?.id);
  const [textSlot, setTextSlot] = useState<HTMLElement | null>(null);

  /** Pressing again takes the mark off. */
  const toggled = (voice: Voice, of: Cue[]): Voice | null =>
    of.every((cue) => cue.voice === voice) ? null : voice;
  const setVoice = (cue: Cue, voice: Voice): unknown => {
    const unsure = unsureAtPlayhead(voices?.unsure ?? []);
    if (unsure) return settle(source, unsure, voice);
    const { marks } = player.getState();
    const chosen =
      marks === marksOfCues.get() && isMarked(cue, marks)
        ? cues.filter((other) => isMarked(other, marks))
        : [cue];
    return editCues(source, { voice: { cues: chosen.map(({ id }) => id), voice: toggled(voice, chosen) } });
  };
  const setSpeakersVoice = (cue: Cue, voice: Voice): unknown =>
    editCues(source, { speakers_voice: { cue: cue.id, voice } });
  useCommands(
    transcriptCommands,
    current === undefined
      ? {}
      : {
          edit: () => editedCue.set({ id: current.id }),
          narrator: () => setVoice(current, "narrator"),
          work: () => setVoice(current, "work"),
          speakerNarrator: () => setSpeakersVoice(current, "narrator"),
          speakerWork: () => setSpeakersVoice(current, "work"),
        },
  );

  return (
    <>
      <TimedList
        rows={cues}
        keyOf={({ id }) => id}
        edited={edited}
        onPick={({ id }) => edited && editedCue.set({ id })}
        onOpen={({ id }, click) => editedCue.set({ id, selected: wordAt(click) })}
        onMark={() => marksOfCues.set(player.getState().marks)}
      >
        {({ id, span, speaker, text, voice }) => (
          <>
            <span className="cue-margin small faint">
              {clock(span.start_ns)}
              <VoiceIcon
                voice={voice ?? heard.get(id) ?? (voices?.is_searched ? null : undefined)}
                byPerson={voice !== null}
              />
            </span>
            {id === edited?.id ? (
              <div className="grow cue-field" ref={setTextSlot} data-project-text />
            ) : (
              <span className="grow cue-text" dir="auto">
                {speaker && <b>{speaker}: </b>}
                {text}
              </span>
            )}
          </>
        )}
      </TimedList>
      {edited ? (
        <CueEditor
          key={edited.id}
          saved={edited}
          textSlot={textSlot}
          selected={editing?.selected ?? null}
          change={(change) => editCues(source, change)}
          close={() => editedCue.set(null)}
        />
      ) : (
        <div className="row transcript-foot">
          <Button icon={Pencil} command={transcriptCommands.edit} />
          <Button icon={TextSearch} command={transcriptCommands.replace} />
          <Button icon={Mic} command={transcriptCommands.narrator} />
          <Button icon={Clapperboard} command={transcriptCommands.work} />
          <span className="grow small faint">Drag to mark cues</span>
        </div>
      )}
    </>
  );
}
