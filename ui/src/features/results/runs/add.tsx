import type { ReactNode } from "react";
import { backend, chooseFiles, type ReleaseId, RUN_EXTENSIONS } from "../../../backend";
import { closeDialog, FormDialog, Select, useDialogState } from "../../../components";
import { notify } from "../../../state/notices";
import { useProjectQuery, writeAsJob } from "../../../state/project";
import { count } from "../../../text";

export async function chooseRuns(release: ReleaseId | null): Promise<boolean> {
  return addRuns(await chooseFiles("Add runs", { name: "Runs", extensions: RUN_EXTENSIONS }), release);
}

export async function addRuns(paths: string[], release: ReleaseId | null = null): Promise<boolean> {
  if (paths.length === 0) return false;
  const added = await writeAsJob(`Reading ${count(paths.length, "run")}`, (job) =>
    backend.addRuns(job, paths, release),
  );
  if (added) notify(added.summary, added.warnings);
  return added !== undefined;
}

export function ReleaseDialog(): ReactNode {
  const releases = useProjectQuery(["release"], ["releases to score"], backend.listReleases).data ?? [];
  const [chosen, setChosen] = useDialogState<ReleaseId | undefined>(["runs of a release"], undefined);
  const release = chosen ?? releases.at(-1)?.id;
  const go = async (): Promise<boolean> => {
    closeDialog();
    return chooseRuns(release ?? null);
  };
  return (
    <FormDialog
      title="Add runs of a release"
      verb="Choose the files…"
      isReady={release !== undefined}
      submit={go}
    >
      <p className="soft">
        A file that lists only ids and replies is scored against the release or import that has those ids. If
        it answered another, say which.
      </p>
      {release === undefined ? (
        <p>This project has no releases. Importing or exporting a benchmark makes one.</p>
      ) : (
        <Select
          label="Release"
          options={releases.map(({ id, name }) => [id, name] as const)}
          value={release}
          onChange={setChosen}
        />
      )}
    </FormDialog>
  );
}
