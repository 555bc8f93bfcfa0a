import { backend, type Source, type Voice } from "../../../backend";
import { useCommands } from "../../../commands";
import { Button, dialog } from "../../../components";
import { confirm } from "../../../components/confirm";
import { download, lackingForNarrator, totalSize } from "../../../models/downloads";
import { showModels } from "../../../models/Models";
import { usePlayerState } from "../../../player";
import { player } from "../../../player/annotatePlayer";
import { useVoices } from "../../../source/queries";
import { showTab } from "../../../source/transcriptView";
import { runJob } from "../../../state/jobs";
import { notifyFailure } from "../../../state/notices";
import { refresh, write } from "../../../state/project";
import { clock } from "../../../text";
import { CleanTrackDialog } from "./CleanTrackDialog";
import { narratorCommands } from "./commands";
import { playNextUnsure } from "./unsure";

export const subjectOf = ({ id }: Source): string => `voices ${id}`;

/** `like` are moments when the narrator speaks. With none, a voice is proposed. */
export async function findNarrator(source: Source, like: number[]): Promise<void> {
  const title = `Finding the narrator of ${source.name}`;
  showTab("transcript");
  if (!(await hasModels())) return;
  // Not through `write`: edits must not wait for it.
  await runJob(
    title,
    (job, { beginStage }) => {
      beginStage({ title, amount: (done, total) => `${clock(done * 1e9)} of ${clock(total * 1e9)}` });
      return backend.findNarrator(job, source.id, like).then(() => refresh());
    },
    { queue: "voices", subject: subjectOf(source) },
  );
}

/** Downloads what finding lacks, once the person has agreed. */
async function hasModels(): Promise<boolean> {
  const models = await backend.models();
  if (models.every(({ is_for_finding, installed }) => installed || !is_for_finding)) return true;
  const lacking = lackingForNarrator(models);
  const agrees = await confirm({
    title: "Finding the narrator needs models",
    verb: `Download ${totalSize(lacking)}`,
    focus: "verb",
    children: (
      <>
        <p>
          Models find the narrator's voice, take it out of the music, and listen back. They are downloaded
          once, and run on this computer. It still lacks {lacking.map(({ title }) => title).join(", ")}.
        </p>
        <div>
          <Button onPress={showModels}>I have them in a folder…</Button>
        </div>
      </>
    ),
  });
  if (agrees) await download(lacking);
  return agrees;
}

/** `source` is null where there is no sound to search. */
export function useNarratorCommands(source: Source | null): void {
  const voices = useVoices(source?.id ?? null);
  const marks = usePlayerState(player, (state) => state.marks);
  const markSpan = (voice: Voice): false | (() => unknown) =>
    source !== null && marks !== null && (() => write(() => backend.markVoice(source.id, marks, voice)));
  useCommands(
    narratorCommands,
    source === null || voices === undefined
      ? {}
      : {
          find: () => findNarrator(source, []).catch(notifyFailure),
          point: () =>
            findNarrator(source, [...voices.examples, player.getState().timeNs]).catch(notifyFailure),
          nextUnsure: voices.unsure.length > 0 && (() => playNextUnsure(voices.unsure)),
          spanNarrator: markSpan("narrator"),
          spanWork: markSpan("work"),
          cleanTrack: () => dialog.set(<CleanTrackDialog source={source} />),
        },
  );
}
