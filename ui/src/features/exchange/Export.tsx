import "./exchange.css";

import type { ReactNode } from "react";
import {
  backend,
  chooseDestination,
  chooseNewFolder,
  EXPORT_FORMATS,
  type ExportOptions,
} from "../../backend";
import { Button, closeDialog, Dialog, TextField, useDialogState } from "../../components";
import { dialogDrafts } from "../../components/dialogState";
import { showWhatStopped } from "../../item/BlockedItems";
import { freezeRelease, USUAL_ARRANGEMENT, USUAL_SELECTION } from "../../item/release";
import { useEmbedding } from "../../models/embedding";
import { runJob } from "../../state/jobs";
import { notify, notifyFailure } from "../../state/notices";
import { refresh, status, useProjectQuery } from "../../state/project";
import { remembered } from "../../state/store";
import { ExportCheck } from "./ExportCheck";
import { ExportColumns } from "./ExportColumns";
import { ExportSettings, guideOf } from "./ExportSettings";

const TITLE = "Export the benchmark";
const lastFormat = remembered<string>("export.format", "jsonl");

function usualOptions(balanced: boolean): ExportOptions {
  return {
    format: EXPORT_FORMATS.find(({ format }) => format === lastFormat.get())?.format ?? "jsonl",
    selection: { ...USUAL_SELECTION, balanced },
    arrangement: USUAL_ARRANGEMENT,
    evidence: null,
    with_media_only: false,
    with_notes: false,
    with_captions: false,
    with_names: false,
    without_columns: [],
    release: null,
    replace: false,
  };
}

export function ExportDialog({ balanced = false }: { balanced?: boolean }): ReactNode {
  const [options, setOptions] = useDialogState(["export", balanced, "options"], () => usualOptions(balanced));
  const [name, setName] = useDialogState(["export", balanced, "name"], "");
  const meaning = useEmbedding(options.selection.balanced);
  const isWaiting = options.selection.balanced && meaning.state === "working";
  const preview = useProjectQuery(["any"], ["export", options], () => backend.previewExport(options), {
    keepPrevious: true,
    enabled: !isWaiting,
  });
  const release = name.trim() === "" ? null : name;
  const isDisabled = preview.data?.items === 0 || preview.data?.is_stopped === true;

  const save = async (): Promise<void> => {
    const { is_folder, extensions } = guideOf(options.format);
    const project = status.get()?.name ?? "Benchmark";
    const to = is_folder
      ? await chooseNewFolder(TITLE, `${project}-${options.format}`)
      : await chooseDestination(TITLE, project, extensions[0] ?? "");
    if (!to) return;
    lastFormat.set(options.format);
    const forget = dialogDrafts.snapshot();
    closeDialog();
    // Not as a write, which would hold up every edit until the clips are made.
    const exported = await runJob("Exporting the benchmark", (job) =>
      backend.exportBenchmark(job, to.path, { ...options, release, replace: to.mayReplace }),
    ).catch(showWhatStopped);
    // Cutting can show that an item is blocked.
    await refresh(["disk", "item"]);
    if (!exported) return;
    forget();
    notify(exported.summary, exported.warnings);
  };
  const freeze = async (): Promise<void> => {
    const forget = dialogDrafts.snapshot();
    closeDialog();
    const frozen = await freezeRelease(release, options.selection, options.arrangement);
    if (!frozen) return;
    forget();
    notify(`Froze “${frozen.name}”. No files were written.`);
  };
  const actions = (
    <>
      <Button isDisabled={isDisabled} label="Record the release, and write no files" onPress={freeze}>
        Freeze only
      </Button>
      <Button look="primary" autoFocus isDisabled={isDisabled} onPress={() => save().catch(notifyFailure)}>
        Export…
      </Button>
    </>
  );
  return (
    <Dialog title={TITLE} wide actions={actions}>
      <div className="export">
        <ExportSettings options={options} onChange={setOptions}>
          <ExportColumns preview={preview.data} options={options} onChange={setOptions} />
          <div className="export-name">
            <TextField
              label="Name of the release"
              placeholder={preview.data?.usual_name}
              value={name}
              onChange={setName}
            />
          </div>
        </ExportSettings>
        <ExportCheck
          preview={isWaiting && meaning.progress ? undefined : preview.data}
          progress={meaning.progress}
          isStale={preview.isFetching || isWaiting}
          ifBlocked={options.selection.if_blocked}
          onIfBlocked={(if_blocked) =>
            setOptions({ ...options, selection: { ...options.selection, if_blocked } })
          }
        />
      </div>
    </Dialog>
  );
}
