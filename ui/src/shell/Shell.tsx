import "./shell.css";

import { Download } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { backend, onFileDrop, type Stepped, setWindowTitle } from "../backend";
import { isTextField, useCommands } from "../commands";
import { exchangeCommands } from "../commands/exchange";
import { IS_MAC } from "../commands/mac";
import { projectCommands, windowCommands } from "../commands/project";
import { dialog, EmptyState } from "../components";
import { transcriptCommands } from "../features/annotate/transcript/commands";
import { TranscriptSearch } from "../features/annotate/transcript/SearchDialog";
import { ExportDialog } from "../features/exchange/Export";
import { chooseBenchmark, chooseBenchmarkFolder } from "../features/exchange/Import";
import { Releases } from "../features/exchange/Releases";
import { teamCommands } from "../features/review/commands";
import { RatingPacket } from "../features/review/Review";
import { chooseFilesToMerge } from "../features/review/team/MergeDialog";
import { PacketDialog } from "../features/review/team/PacketDialog";
import { evidenceCommands, showEvidenceExport } from "../item/evidence";
import { showModels } from "../models/Models";
import { notify, notifyFailure } from "../state/notices";
import { goTo, place } from "../state/place";
import { status, write } from "../state/project";
import { useStore } from "../state/store";
import { toggleTheme } from "../state/theme";
import { acceptDrop } from "./drops";
import { FileTroubleBar } from "./FileTroubleBar";
import { History } from "./History";
import { Jobs } from "./Jobs";
import { KeySheet } from "./KeySheet";
import { LogDialog } from "./LogDialog";
import { joinTheMac } from "./mac";
import { NameDialog } from "./NameDialog";
import { Notices } from "./Notices";
import { Palette } from "./Palette";
import {
  checkProject,
  chooseProject,
  closeProject,
  createProject,
  listBackups,
  nameProject,
  openProject,
  saveCopy,
} from "./projects";
import { Recover } from "./Recover";
import { TopBar } from "./TopBar";
import { TourBar, takeTour } from "./tour/TourBar";
import { Welcome } from "./Welcome";
import { workspaces } from "./workspaces";

export function Shell(): ReactNode {
  const name = useStore(status)?.name;
  const openDialog = useStore(dialog);
  const [dropping, setDropping] = useState(false);

  useEffect(() => onFileDrop(setDropping, (paths) => acceptDrop(paths).catch(notifyFailure)), []);
  useEffect(() => void (IS_MAC && joinTheMac().catch(notifyFailure)), []);
  useEffect(() => void setWindowTitle(name === undefined ? "Clipwright" : `${name} – Clipwright`), [name]);
  useCommands(projectCommands, {
    create: createProject,
    open: chooseProject,
    tour: takeTour,
    demo: () => openProject("demo"),
  });
  useCommands(windowCommands, {
    palette: () => dialog.set(<Palette />),
    keySheet: () => dialog.set(<KeySheet />),
    models: showModels,
    log: () => dialog.set(<LogDialog />),
    theme: toggleTheme,
  });

  return (
    <div className="pane">
      {name === undefined ? <Welcome /> : <OpenProject />}
      {dropping && (
        <div className="drop-target">
          <EmptyState icon={Download} title="Drop to add">
            Media, folders, transcripts, benchmarks, taxonomies or a project
          </EmptyState>
        </div>
      )}
      {openDialog}
      <div className="shell-foot">
        <Notices />
        <Jobs />
      </div>
    </div>
  );
}

function OpenProject(): ReactNode {
  const isForRating = useStore(status)?.packet === "rate";
  useCommands(projectCommands, {
    saveAs: nameProject,
    saveCopy: () => saveCopy(true),
    backups: listBackups,
    undo: () => step("undo", backend.undo),
    redo: () => step("redo", backend.redo),
    history: () => dialog.set(<History />),
    check: checkProject,
    rename: () => dialog.set(<NameDialog />),
    close: closeProject,
  });
  return (
    <>
      <TopBar />
      <FileTroubleBar />
      <TourBar />
      <main className="pane">
        {isForRating ? (
          <Recover>
            <RatingPacket />
          </Recover>
        ) : (
          <Workbench />
        )}
      </main>
    </>
  );
}

/** All that could show a key. */
function Workbench(): ReactNode {
  const { workspace } = useStore(place);
  const View = workspaces.find(({ name }) => name === workspace)?.View;

  useCommands(windowCommands, Object.fromEntries(workspaces.map(({ name }) => [name, () => goTo(name)])));
  useCommands(transcriptCommands, { searchAll: () => dialog.set(<TranscriptSearch />) });
  useCommands(teamCommands, { merge: chooseFilesToMerge, handOut: () => dialog.set(<PacketDialog />) });
  useCommands(exchangeCommands, {
    importFolder: chooseBenchmarkFolder,
    exportBalanced: () => dialog.set(<ExportDialog balanced />),
    releases: () => dialog.set(<Releases />),
  });
  useCommands(evidenceCommands, { export: showEvidenceExport });
  useCommands(projectCommands, {
    saveWithoutHistory: () => saveCopy(false),
    importBenchmark: chooseBenchmark,
    exportBenchmark: () => dialog.set(<ExportDialog />),
  });

  return <Recover key={workspace}>{View && <View />}</Recover>;
}

/** Text that is no part of the project, such as a search, has the field's own undo. */
async function step(direction: "undo" | "redo", inProject: () => Promise<Stepped>): Promise<void> {
  const focused = document.activeElement;
  if (isTextField(focused) && !focused.closest("[data-project-text]"))
    return void document.execCommand(direction);
  const stepped = await write(inProject, direction === "undo" ? "Undoing" : "Redoing");
  if (stepped) notify(stepped.summary);
}
