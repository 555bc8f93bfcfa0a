import { backend } from "../backend";
import { attachTranscript } from "../features/annotate/transcript/attach";
import { importBenchmark } from "../features/exchange/Import";
import { addRuns } from "../features/results/runs/add";
import { addMedia } from "../source/add";
import { notify, warn } from "../state/notices";
import { openSource, place } from "../state/place";
import { status, write } from "../state/project";
import { fileName } from "../text";
import { openProject } from "./projects";

/** Does with each dropped file what its kind calls for, in an untitled project if none is open. */
export async function acceptDrop(paths: string[]): Promise<void> {
  const { projects, media, transcripts, taxonomies, benchmarks } = await backend.sortDropped(paths);
  const [project] = projects;
  if (project === undefined && status.get()?.packet === "rate")
    return warn("This is a packet for rating. Open a project of your own to add files to.");
  const inResults = status.get() !== null && place.get().workspace === "results";
  if (project === undefined && inResults) return void (await addRuns(paths));
  const hadProject = status.get() !== null;
  if (project !== undefined && !(await openProject({ existing: project }))) return;
  if (status.get() === null && !(await openProject("untitled"))) return;

  const [only, ...others] = await addMedia(media);
  if (only !== undefined && others.length === 0 && (!hadProject || transcripts.length > 0)) openSource(only);
  for (const path of taxonomies) {
    const imported = await write(() => backend.importTaxonomy(path));
    if (imported) notify(imported.summary, imported.warnings);
  }
  for (const path of benchmarks) await importBenchmark(path);

  const { workspace, source } = place.get();
  const [transcript] = transcripts;
  if (transcript !== undefined && transcripts.length === 1 && workspace === "annotate" && source !== null) {
    await attachTranscript(source, transcript);
  } else if (transcript !== undefined) {
    warn(
      `To attach ${transcripts.map(fileName).join(" or ")}, open its video in Annotate and drop it there.`,
    );
  }
}
