import { Captions, FileInput, PanelLeftClose, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type Cue, type SourceId } from "../../../backend";
import { useCommands } from "../../../commands";
import { Button, EmptyState } from "../../../components";
import { useProjectQuery, write } from "../../../state/project";
import { fileName } from "../../../text";
import { transcriptCommands } from "../commands";
import { attachTranscript } from "./attach";
import { CueList } from "./CueList";

const MOST_OFFERS = 4;

/** `cues` is undefined while they load. */
export function Transcript({ source, cues }: { source: SourceId; cues: Cue[] | undefined }): ReactNode {
  const hasCues = !!cues?.length;
  useCommands(transcriptCommands, {
    remove: hasCues && (() => write(() => backend.removeTranscript(source))),
  });
  return (
    <section className="pane side" aria-label="Transcript">
      <div className="pane-bar item-bar">
        <h2 className="grow">Transcript</h2>
        {hasCues && (
          <Button icon={FileInput} command={transcriptCommands.attach} label="Replace the transcript…" />
        )}
        {hasCues && <Button icon={Trash2} command={transcriptCommands.remove} />}
        <Button icon={PanelLeftClose} command={transcriptCommands.toggle} />
      </div>
      {cues && (hasCues ? <CueList cues={cues} /> : <NoTranscript source={source} />)}
    </section>
  );
}

function NoTranscript({ source }: { source: SourceId }): ReactNode {
  const beside =
    useProjectQuery(["disk"], ["transcripts beside", source], () => backend.transcriptsBeside(source)).data ??
    [];
  const actions = (
    <>
      {beside.slice(0, MOST_OFFERS).map((path) => (
        <Button
          key={path}
          look="primary"
          className="transcript-offer"
          label={`Attach ${fileName(path)}`}
          onPress={() => attachTranscript(source, path)}
        >
          <span className="one-line">Attach {fileName(path)}</span>
        </Button>
      ))}
      <Button command={transcriptCommands.attach}>
        {beside.length > 0 ? "Choose another…" : "Attach a file…"}
      </Button>
    </>
  );
  return (
    <EmptyState icon={Captions} title="No transcript" actions={actions}>
      {beside.length > 0 ? "There is one beside this file." : "Attach or drop an SRT or WebVTT file."}
    </EmptyState>
  );
}
