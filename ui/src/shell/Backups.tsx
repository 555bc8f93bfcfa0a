import type { ReactNode } from "react";
import { type Backup, backend } from "../backend";
import { Button, closeDialog, Dialog, dialog } from "../components";
import { notify, notifyFailure } from "../state/notices";
import { fileName, when } from "../text";
import { openProject } from "./projects";

/** Says whether there was any to show. */
export async function showBackups(project: string, isDamaged: boolean): Promise<boolean> {
  const backups = await backend.backups(project);
  if (backups.length > 0) dialog.set(<Backups project={project} backups={backups} isDamaged={isDamaged} />);
  return backups.length > 0;
}

function Backups({
  project,
  backups,
  isDamaged,
}: {
  project: string;
  backups: Backup[];
  isDamaged: boolean;
}): ReactNode {
  const restore = async (timeMs: number): Promise<void> => {
    const { path } = await backend.restoreBackup(project, timeMs);
    closeDialog();
    if (await openProject({ existing: path })) notify(`Restored as ${fileName(path)}`);
  };
  return (
    <Dialog title={isDamaged ? `${fileName(project)} cannot be used` : "Backups"}>
      <p className="soft">
        This computer has earlier copies of it. Restoring one makes a new project beside the file, and leaves
        the file as it is.
      </p>
      {backups.map(({ time_ms }, at) => (
        <div key={time_ms} className="row">
          <span className="grow">{when(time_ms)}</span>
          <Button look={at === 0 ? "primary" : "plain"} onPress={() => restore(time_ms).catch(notifyFailure)}>
            Restore
          </Button>
        </div>
      ))}
    </Dialog>
  );
}
