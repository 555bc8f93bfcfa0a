import { Captions, Clapperboard, Mic } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type SourceId, type Voice, type VoicesView } from "../../../backend";
import { useCommands } from "../../../commands";
import { Button } from "../../../components";
import { formatLength } from "../../../player/timecode";
import { write } from "../../../state/project";
import { clock } from "../../../text";
import { transcriptCommands } from "../transcript/commands";
import { TimedList, useCurrent } from "../transcript/TimedList";
import { transcribeCommands } from "../transcript/transcribeJob";
import { settle, unsureAtPlayhead } from "./unsure";
import { VOICES, VoiceIcon } from "./VoiceIcon";

/** Who speaks when, in the place of a transcript. */
export function VoiceList({ source, voices }: { source: SourceId; voices: VoicesView }): ReactNode {
  const { spans } = voices;
  const current = spans[Math.max(useCurrent(spans), 0)];
  /** Pressing again takes a person's mark off. */
  const mark = (voice: Voice): unknown => {
    const unsure = unsureAtPlayhead(voices.unsure);
    if (unsure) return settle(source, unsure, voice);
    const isAgain = current?.by_person && current.voice === voice;
    return current && write(() => backend.markVoice(source, current.span, isAgain ? null : voice));
  };
  useCommands(transcriptCommands, { narrator: () => mark("narrator"), work: () => mark("work") });
  return (
    <>
      <TimedList rows={spans} keyOf={({ span }) => String(span.start_ns)}>
        {({ span, voice, by_person }) => (
          <>
            <span className="cue-margin small faint">{clock(span.start_ns)}</span>
            <VoiceIcon voice={voice} byPerson={by_person} />
            <span className="grow one-line">
              {voice === "work" ? "The work" : VOICES[voice ?? "unsure"].title}
            </span>
            <span className="small faint">{formatLength(span.end_ns - span.start_ns)}</span>
          </>
        )}
      </TimedList>
      <div className="row transcript-foot">
        <Button icon={Mic} command={transcriptCommands.narrator} />
        <Button icon={Clapperboard} command={transcriptCommands.work} />
        <span className="grow" />
        <Button look="quiet" icon={Captions} command={transcribeCommands.transcribe}>
          Transcribe…
        </Button>
      </div>
    </>
  );
}
