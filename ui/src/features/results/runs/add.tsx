import { type ReactNode, useState } from "react";
import { backend, chooseFiles, type ReleaseId, RUN_EXTENSIONS } from "../../../backend";
import { Button, closeDialog, Dialog, Select } from "../../../components";
import { withProgress } from "../../../state/jobs";
import { notify } from "../../../state/notices";
import { useProjectQuery, write } from "../../../state/project";
import { count } from "../../../text";

export async function chooseRuns(release: ReleaseId | null): Promise<void> {
  await addRuns(await chooseFiles("Add runs", { name: "Runs", extensions: RUN_EXTENSIONS }), release);
}

export async function addRuns(paths: string[], release: ReleaseId | null = null): Promise<void> {
  if (paths.length === 0) return;
  const added = await withProgress(`Reading ${count(paths.length, "run")}`, () =>
    write(() => backend.addRuns(paths, release)),
  );
  if (added) notify(added.summary, added.warnings);
}

export function ReleaseDialog(): ReactNode {
  const releases = useProjectQuery(["release"], ["releases to score"], backend.listReleases).data ?? [];
  const [chosen, setChosen] = useState<ReleaseId>();
  const release = chosen ?? releases.at(-1)?.id;
  const go = (): void => {
    closeDialog();
    void chooseRuns(release ?? null);
  };
  const actions = (
    <Button look="primary" isDisabled={release === undefined} onPress={go}>
      Choose the files…
    </Button>
  );
  return (
    <Dialog title="Add runs of a release" actions={actions}>
      <p className="soft">
        A file that lists only ids and replies is scored against the newest release that has those ids. If it
        answered an older one, say which.
      </p>
      {release === undefined ? (
        <p>This project has no releases. Exporting the benchmark makes one.</p>
      ) : (
        <Select
          label="Release"
          options={releases.map(({ id, name }) => [id, name] as const)}
          value={release}
          onChange={setChosen}
        />
      )}
    </Dialog>
  );
}
