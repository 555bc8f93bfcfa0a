import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { backend, chooseFolder, type EvidenceScope, type IfBlocked, type Variant } from "../../backend";
import {
  Button,
  Checkbox,
  closeDialog,
  Dialog,
  dialog,
  Select,
  TextField,
  useDialogState,
} from "../../components";
import { dialogDrafts } from "../../components/dialogState";
import { runJob } from "../../state/jobs";
import { notify, notifyFailure } from "../../state/notices";
import { itemQuery, place } from "../../state/place";
import { status, write } from "../../state/project";
import { remembered, useStore } from "../../state/store";
import { count } from "../../text";
import { VARIANT_NAMES, VARIANTS } from "./variants";

type Choice = readonly [scope: EvidenceScope, title: string];

const chosenVariants = remembered<Variant[]>("evidence.variants", ["clip"]);
/** By project, so that exporting again goes on where the last export was. */
const chosenFolders = remembered<Record<string, string>>("evidence.folders", {});

/** Offers first what the person is looking at: the open item, or the table's. */
export async function showEvidenceExport(): Promise<void> {
  const { workspace, item } = place.get();
  const [project, query] = [status.get(), itemQuery.get()];
  // As a write, so that whatever is being typed is saved first.
  const found = await write(() =>
    Promise.all([backend.usualEvidenceFolder(), backend.itemPage(query, 0, 0)]),
  );
  if (!found || !project) return;
  const [usual, { total }] = found;

  const choices: Choice[] = [["all", "All items but drafts"]];
  if (total !== project.items) {
    const shown: Choice = [{ matching: query }, `The ${count(total, "item")} that the table shows`];
    choices.splice(workspace === "items" ? 0 : 1, 0, shown);
  }
  if (workspace === "annotate" && item !== null) choices.unshift([{ items: [item] }, "This item"]);
  const folder = chosenFolders.get()[project.path] ?? usual;
  dialog.set(<ExportEvidence choices={choices} project={project.path} firstFolder={folder} />);
}

type Props = { choices: Choice[]; project: string; firstFolder: string };

function ExportEvidence({ choices, project, firstFolder }: Props): ReactNode {
  const [choice, setChoice] = useDialogState(["export evidence", choices], 0);
  const [folder, setFolder] = useDialogState(["export evidence", "folder"], firstFolder);
  const [replace, setReplace] = useDialogState(["export evidence", "replace"], false);
  const [asIs, setAsIs] = useDialogState(["export evidence", "as is"], false);
  const wanted = useStore(chosenVariants);
  const variants = VARIANT_NAMES.filter((name) => wanted.includes(name));
  const scope = choices[choice]?.[0];
  const isComplete = variants.length > 0 && folder.trim() !== "";

  const start = (): void => {
    if (!scope || !isComplete) return;
    chosenFolders.set({ ...chosenFolders.get(), [project]: folder });
    const forget = dialogDrafts.snapshot();
    closeDialog();
    run(scope, variants, folder, replace, asIs ? "as_is" : "stop").then(forget, notifyFailure);
  };
  const browse = async (): Promise<void> => {
    const [chosen] = await chooseFolder("Choose a folder for the evidence");
    if (chosen) setFolder(chosen);
  };
  const actions = (
    <Button look="primary" autoFocus isDisabled={!isComplete} onPress={start}>
      Export
    </Button>
  );
  return (
    <Dialog title="Export evidence" actions={actions}>
      <Select
        label="Items"
        options={choices.map(([, title], at) => [at, title] as const)}
        value={choice}
        onChange={setChoice}
      />
      <fieldset className="evidence-variants">
        <legend className="label">Without the narrator and with covers on, as</legend>
        {VARIANT_NAMES.map((name) => (
          <Checkbox
            key={name}
            checked={variants.includes(name)}
            onChange={(on) =>
              chosenVariants.set(on ? [...variants, name] : variants.filter((other) => other !== name))
            }
          >
            <span className="grow">{VARIANTS[name].title}</span>
            <span className="small faint">{VARIANTS[name].about}</span>
          </Checkbox>
        ))}
      </fieldset>
      <div className="row evidence-folder">
        <TextField
          label="Folder"
          spellCheck={false}
          value={folder}
          onChange={setFolder}
          onKeyDown={({ key }) => key === "Enter" && start()}
        />
        <Button icon={FolderOpen} onPress={browse}>
          Choose…
        </Button>
      </div>
      <Checkbox checked={replace} onChange={setReplace}>
        Replace other files that have the same names
      </Checkbox>
      <Checkbox checked={asIs} onChange={setAsIs}>
        Also blocked items, as they are
      </Checkbox>
      <p className="small soft">
        Files that are there already are made again only if their item has changed.
      </p>
    </Dialog>
  );
}

async function run(
  scope: EvidenceScope,
  variants: Variant[],
  folder: string,
  replace: boolean,
  ifBlocked: IfBlocked,
): Promise<void> {
  const report = await runJob("Exporting evidence", (job) =>
    backend.exportEvidence(job, scope, variants, folder, replace, ifBlocked),
  );
  if (report) notify(report.summary, [...report.failures, ...report.warnings]);
}
