import { backend, chooseFiles, chooseFolder, EXTENSIONS, type SourceId } from "../backend";
import { runJob } from "../state/jobs";
import { notify, notifyFailure } from "../state/notices";
import { refresh } from "../state/project";

/** Not through `write`: a large folder takes minutes, and edits must not wait for it. */
export async function addMedia(paths: string[]): Promise<SourceId[]> {
  if (paths.length === 0) return [];
  const added = await runJob("Adding media", (job) => backend.addMedia(job, paths)).catch(notifyFailure);
  if (!added) return [];
  await refresh(["disk"]);
  notify(added.summary, [...added.failures, ...added.warnings]);
  return added.sources;
}

export async function addFiles(): Promise<void> {
  await addMedia(
    await chooseFiles("Add media", { name: "Videos, stills and sound", extensions: EXTENSIONS.media }),
  );
}

export async function addFolder(): Promise<void> {
  await addMedia(await chooseFolder("Add a folder of media"));
}

export async function relink(): Promise<void> {
  const [folder] = await chooseFolder("Find missing media");
  const found =
    folder &&
    (await runJob("Looking for missing media", (job) => backend.relink(job, folder)).catch(notifyFailure));
  if (!found) return;
  await refresh(["disk"]);
  notify(found.summary, found.warnings);
}
