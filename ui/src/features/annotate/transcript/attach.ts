import { backend, chooseFile, EXTENSIONS, type SourceId } from "../../../backend";
import { notify } from "../../../state/notices";
import { write } from "../../../state/project";
import { count } from "../../../text";

export async function attachTranscript(source: SourceId, path: string): Promise<void> {
  const attached = await write(() => backend.attachTranscript(source, path));
  if (attached) notify(`Attached ${count(attached.cues, "cue")}`, attached.warnings);
}

export async function chooseTranscript(source: SourceId): Promise<void> {
  const path = await chooseFile("Attach a transcript", {
    name: "SRT and WebVTT",
    extensions: EXTENSIONS.transcript,
  });
  if (path) await attachTranscript(source, path);
}
