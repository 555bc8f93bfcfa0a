/** Opening, naming, copying and closing projects. */

import { backend, chooseDestination, chooseFile, EXTENSIONS, type Opening, type Startup } from "../backend";
import { closeDialog } from "../components";
import { takingDraftsAlong } from "../state/drafts";
import { returnToLastPlace } from "../state/lastPlace";
import { notify, notifyFailure } from "../state/notices";
import { ALL_ITEMS, goTo, openItem, openSource, resetPlace } from "../state/place";
import { inTurn, queries, refresh, status, write } from "../state/project";
import { fileName } from "../text";
import { showBackups } from "./Backups";
import { stopJobsTo } from "./leaving";

const [EXTENSION] = EXTENSIONS.project;

export async function start(): Promise<void> {
  const startup: Startup = await backend.startup();
  if (startup.failure) notifyFailure(startup.failure);
  if (startup.damaged) await showBackups(startup.damaged, true);
  await refresh();
  if (startup.source !== null) openSource(startup.source);
  else await goToTheWork();
  // The command line, or a file manager, may have been at work meanwhile.
  window.addEventListener("focus", () => refresh(["disk"]).catch(notifyFailure));
}

/** Where it was left. Else a project about one film opens on its first item, and others on their list. */
async function goToTheWork(): Promise<void> {
  const project = status.get();
  if (
    project === null ||
    project.packet === "rate" ||
    (await returnToLastPlace(project.path)) ||
    project.items === 0
  )
    return;
  const [first] = (await backend.itemPage(ALL_ITEMS, 0, 1)).rows;
  if (first && project.sources === 1) openItem(first);
  else goTo("items");
}

/** Says whether it worked. */
async function switchTo(next: () => Promise<unknown>): Promise<boolean> {
  const switched = await write(async () => {
    await next();
    closeDialog();
    status.set(null);
    resetPlace();
    queries.clear();
    return true;
  });
  if (switched) await goToTheWork();
  return switched ?? false;
}

export async function openProject(opening: Opening): Promise<boolean> {
  if (!(await stopJobsTo("open another project"))) return false;
  const opened = await switchTo(() => backend.openProject(opening));
  if (!opened && typeof opening === "object" && opening.existing) await showBackups(opening.existing, true);
  return opened;
}

export async function closeProject(): Promise<boolean> {
  return (await stopJobsTo("close the project")) && switchTo(backend.closeProject);
}

export async function createProject(): Promise<void> {
  const to = await chooseDestination("New project", "Benchmark", EXTENSION);
  if (to) await openProject({ new: to.path });
}

export async function chooseProject(): Promise<void> {
  const path = await chooseFile("Open a project", {
    name: "Clipwright projects",
    extensions: EXTENSIONS.project,
  });
  if (path) await openProject({ existing: path });
}

export async function nameProject(): Promise<void> {
  const project = status.get();
  if (project?.trouble) return carryOnInCopy();
  if (!project?.untitled) return notify("Every change is saved as you make it.");
  const to = await chooseDestination("Name this project", "Benchmark", EXTENSION);
  if (to) await takingDraftsAlong(() => write(() => backend.saveAs(to.path)));
}

export async function carryOnInCopy(): Promise<void> {
  const to = await chooseDestination("Carry on in a copy", status.get()?.name ?? "Benchmark", EXTENSION);
  if (!to) return;
  await takingDraftsAlong(async () => {
    // Not by `write`, which would first try the text that is waiting on the old file.
    await inTurn(() => backend.saveAs(to.path));
    await write(async () => notify(`You are now working in ${fileName(to.path)}`));
  });
}

export async function saveCopy(withHistory: boolean): Promise<void> {
  const to = await chooseDestination("Save a copy", `${status.get()?.name} copy`, EXTENSION);
  if (to)
    await write(
      () => backend.saveCopy(to.path, withHistory).then(() => notify(`Saved a copy as ${fileName(to.path)}`)),
      "Saving a copy",
    );
}

export async function checkProject(): Promise<void> {
  const findings = await write(backend.checkProject, "Checking the project file");
  if (findings)
    notify(
      findings.length === 0
        ? "The project file is sound."
        : "The project file is damaged. Go back to a copy of it.",
      findings,
    );
  if (findings?.length) await showBackups(status.get()?.path ?? "", true);
}

export async function listBackups(): Promise<void> {
  if (!(await showBackups(status.get()?.path ?? "", false)))
    notify("There is no backup yet. One is made every ten minutes, and on closing.");
}
