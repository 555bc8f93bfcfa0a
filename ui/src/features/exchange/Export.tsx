import { type ReactNode, useState } from "react";
import { backend, chooseDestination, type ExportFormat } from "../../backend";
import { Button, Checkbox, closeDialog, Dialog, Select } from "../../components";
import { notify } from "../../state/notices";
import { status, write } from "../../state/project";

const FORMATS: Record<ExportFormat, { title: string; extension: string; about: string }> = {
  jsonl: {
    title: "JSON Lines",
    extension: "jsonl",
    about: "One item a line, with its options, keys, media and evidence span.",
  },
  shotbench: {
    title: "ShotBench",
    extension: "tsv",
    about: "The table that ShotBench's and RefineShot's scripts read. It has no place for evidence spans.",
  },
};

export function ExportDialog(initially: { balanced?: boolean }): ReactNode {
  const [format, setFormat] = useState<ExportFormat>("jsonl");
  const [drafts, setDrafts] = useState(false);
  const [notes, setNotes] = useState(false);
  const [balanced, setBalanced] = useState(initially.balanced ?? false);

  const save = async (): Promise<void> => {
    const to = await chooseDestination(
      "Export the benchmark",
      status.get()?.name ?? "Benchmark",
      FORMATS[format].extension,
    );
    if (!to) return;
    const options = { format, with_drafts: drafts, with_notes: notes, balanced, replace: to.mayReplace };
    const exported = await write(() => backend.exportBenchmark(to.path, options));
    if (!exported) return;
    closeDialog();
    notify(exported.summary, exported.warnings);
  };
  const actions = (
    <Button look="primary" autoFocus onPress={save}>
      Export…
    </Button>
  );
  const formats = Object.entries(FORMATS).map(([name, { title }]) => [name as ExportFormat, title] as const);
  return (
    <Dialog title="Export the benchmark" actions={actions}>
      <Select label="Format" options={formats} value={format} onChange={setFormat} />
      <p className="soft">{FORMATS[format].about}</p>
      <Checkbox checked={balanced} onChange={setBalanced}>
        Only the largest subset on which blind guessing is at chance
      </Checkbox>
      <Checkbox checked={drafts} onChange={setDrafts}>
        Include unfinished drafts
      </Checkbox>
      <Checkbox checked={notes} onChange={setNotes}>
        Include the authors' notes and narration
      </Checkbox>
    </Dialog>
  );
}
