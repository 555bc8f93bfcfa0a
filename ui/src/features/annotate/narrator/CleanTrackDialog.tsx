import { FileAudio } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type CleanTrackChoice, chooseFile, EXTENSIONS, type Source } from "../../../backend";
import { Button, closeDialog, Dialog } from "../../../components";
import { notify } from "../../../state/notices";
import { useProjectQuery, write } from "../../../state/project";
import { fileName } from "../../../text";

export function CleanTrackDialog({ source }: { source: Source }): ReactNode {
  const { id, clean_track: track } = source;
  const offer = useProjectQuery(["source", "disk"], ["clean track", id], () =>
    backend.cleanTrackOffer(id),
  ).data;
  const choose = async (choice: CleanTrackChoice): Promise<void> => {
    const isSet = await write(() => backend.setCleanTrack(id, choice).then(() => true));
    if (!isSet) return;
    closeDialog();
    notify(
      choice === "none" ? "There is no clean track now" : "Evidence will have it in the narrator's place",
    );
  };
  const chooseAFile = async (): Promise<void> => {
    const file = await chooseFile("Choose the clean track", {
      name: "Sound or video",
      extensions: EXTENSIONS.media,
    });
    if (file) await choose({ file });
  };
  const actions = (
    <>
      {track && <Button onPress={() => choose("none")}>Use none</Button>}
      {offer?.streams.map((stream) => (
        <Button key={stream} onPress={() => choose({ stream })}>
          Its stream {stream}
        </Button>
      ))}
      <Button look="primary" icon={FileAudio} autoFocus onPress={chooseAFile}>
        Choose a file…
      </Button>
    </>
  );
  return (
    <Dialog title="Clean track" actions={actions}>
      <p className="soft">
        If you have this essay's editing project, export its sound from the start with the narration muted.
        Evidence then has that sound wherever the narrator speaks, which is better than any model can do.
      </p>
      <p>
        {track === null
          ? "This source has none."
          : `It is ${track.file ? fileName(track.file[0].absolute) : `stream ${track.stream} of this file`}.`}
        {offer?.is_out_of_reach && " That file is not where it was, so it is not used. Choose it again."}
      </p>
    </Dialog>
  );
}
