/** The menu bar, and opening from Finder. */

import { type MenuEntry, onFilesOpened, setMenuBar } from "../backend";
import { type Command, run } from "../commands";
import { availableCommands } from "../commands/dispatch";
import { onMac } from "../commands/mac";
import { projectCommands as project, windowCommands as view } from "../commands/project";
import { dialog } from "../components";
import { notify, notifyFailure } from "../state/notices";
import { acceptDrop } from "./drops";
import { askToQuit } from "./leaving";
import { workspaces } from "./workspaces";

const LINE: MenuEntry = { item: "Separator" };

/** The page hears a key first, so the menu gets only the keys that no command took. */
function entry(command: Command): MenuEntry {
  const action = (): void => {
    if (!availableCommands().includes(command)) notify("That needs an open project.");
    else if (dialog.get() === null) run(command);
  };
  return { text: command.title, accelerator: command.chords?.map(onMac)[0], action };
}

export async function joinTheMac(): Promise<void> {
  await onFilesOpened((paths) => acceptDrop(paths).catch(notifyFailure));
  await setMenuBar({
    Clipwright: [
      { item: { About: null } },
      entry(view.models),
      LINE,
      { item: "Hide" },
      { item: "HideOthers" },
      LINE,
      // The system's own would not ask about unfinished jobs.
      { text: "Quit Clipwright", accelerator: "Cmd+Q", action: () => askToQuit().catch(notifyFailure) },
    ],
    File: [
      ...[project.create, project.open, project.saveAs, project.saveCopy, project.backups].map(entry),
      LINE,
      ...[project.importBenchmark, project.exportBenchmark].map(entry),
      LINE,
      entry(project.close),
    ],
    Edit: [
      entry(project.undo),
      entry(project.redo),
      entry(project.history),
      LINE,
      // Without these, their keys do nothing in a web view.
      ...(["Cut", "Copy", "Paste", "SelectAll"] as const).map((item) => ({ item })),
    ],
    View: [
      ...workspaces.map(({ name }) => entry(view[name])),
      LINE,
      entry(view.theme),
      { item: "Fullscreen" },
    ],
    Window: [{ item: "Minimize" }, { item: "Maximize" }, { item: "CloseWindow" }],
    Help: [view.palette, view.keySheet, project.tour, project.demo, view.log].map(entry),
  });
}
