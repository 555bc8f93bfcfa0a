import { backend, chooseDestination, chooseFile, EXTENSIONS, type Reel, type SourceId } from "../../backend";
import { notify } from "../../state/notices";
import { inTurn, write } from "../../state/project";
import { count, fileStem } from "../../text";

/** `video` is what the whole file is about, whatever it says itself. */
export async function importLabels(video: SourceId | null): Promise<void> {
  const type = { name: "Tables and ELAN files", extensions: [...EXTENSIONS.table, "eaf"] };
  const path = await chooseFile("Import labels", type);
  const done = path && (await write(() => backend.importLabels(path, video), "Importing labels"));
  if (done) notify(done.summary, done.warnings);
}

/** One video's as ELAN tiers, or all as a table. */
export async function exportLabels(reel: Reel | null): Promise<void> {
  const to = await chooseDestination(
    "Export labels",
    reel ? fileStem(reel.name) : "labels",
    reel ? "eaf" : "csv",
  );
  if (to === null) return;
  const labels = await inTurn(() =>
    backend.exportLabels(to.path, reel ? "elan" : "csv", reel?.video ?? null, to.mayReplace),
  );
  notify(`Exported ${count(labels, "label")}.`);
}
