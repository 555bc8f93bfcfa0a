import { type ReactNode, useEffect, useState } from "react";
import { backend } from "../../../backend";
import { useCommands } from "../../../commands";
import { Button } from "../../../components";
import { useStore } from "../../../state/store";
import { clock } from "../../../text";
import { type Stage, stage, stopTranscribing, transcribeCommands, waiting } from "./transcribeJob";
import "./Transcribe.css";

const POLL_MS = 300;

/** Shown in every workspace for as long as the work goes on. */
export function TranscribeProgress(): ReactNode {
  const current = useStore(stage);
  return current && <Card key={`${current.job.source} ${current.downloading}`} {...current} />;
}

function Card({ job, downloading, stopping }: Stage): ReactNode {
  const others = useStore(waiting).length;
  const [[done, total], setProgress] = useState([0, 0]);
  useCommands(transcribeCommands, { stop: stopTranscribing });
  useEffect(() => {
    const poll = setInterval(async () => setProgress(await backend.speechProgress()), POLL_MS);
    return () => clearInterval(poll);
  }, []);
  const label = downloading ? `Downloading ${job.model}` : `Transcribing ${job.name}`;
  const amount = downloading ? `${done} of ${total} MB` : `${clock(done * 1e9)} of ${clock(total * 1e9)}`;
  return (
    <div className="notice task speech-task">
      <span className="one-line grow">{stopping ? "Stopping…" : label}</span>
      {/* Read out, a figure that changes every second would drown everything else. */}
      <span className="soft small" aria-hidden>
        {total > 0 && amount}
        {others > 0 && ` · ${others} waiting`}
      </span>
      <progress aria-label={label} value={done} max={total || 1} />
      <Button command={transcribeCommands.stop} isDisabled={stopping}>
        {others > 0 ? "Cancel all" : "Cancel"}
      </Button>
    </div>
  );
}
