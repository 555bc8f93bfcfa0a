import type { ReactNode } from "react";
import { type BulkEdit, backend, type ItemId, type ReviewStatus, TASK_TYPES } from "../../backend";
import { UNDO_KEYS } from "../../commands/chords";
import { FormDialog, Select, SuggestField, useDialogState } from "../../components";
import { useFacets } from "../../item/queries";
import { notify } from "../../state/notices";
import { count } from "../../text";

const STATUSES: [ReviewStatus, string][] = [
  ["draft", "Not in review"],
  ["in_review", "In review"],
  ["accepted", "Accepted"],
  ["rejected", "Rejected"],
];

export function BulkEditDialog({ ids }: { ids: ItemId[] }): ReactNode {
  const { categories, sub_domains, tags } = useFacets();
  const edits: [title: string, suggestions?: string[], edit?: (text: string) => BulkEdit][] = [
    ["Add a tag", tags, (add_tag) => ({ add_tag })],
    ["Remove a tag", tags, (remove_tag) => ({ remove_tag })],
    ["Set the category", categories.map(([name]) => name), (category) => ({ category })],
    ["Set the sub-domain", sub_domains, (sub_domain) => ({ sub_domain })],
    ["Set the task type", [...TASK_TYPES], (task_type) => ({ task_type })],
    ["Set the status in review"],
  ];
  const subject = ["bulk edit", ids.length, ids[0], ids.at(-1)];
  const [chosen, setChosen] = useDialogState([...subject, "chosen"], 0);
  const [text, setText] = useDialogState([...subject, "text"], "");
  const [status, setStatus] = useDialogState<ReviewStatus>([...subject, "status"], "in_review");
  const [, suggestions = [], edit] = edits[chosen] ?? [];

  const save = async (): Promise<void> => {
    const changed = await (edit ? backend.bulkEdit(ids, edit(text)) : backend.setStatus(ids, status));
    notify(`Changed ${count(changed, "item")}. ${UNDO_KEYS} takes it back.`);
  };
  return (
    <FormDialog
      title={`Edit ${count(ids.length, "item")}`}
      verb={`Change ${count(ids.length, "item")}`}
      save={save}
    >
      <Select
        label="Change"
        options={edits.map(([title], at) => [at, title] as const)}
        value={chosen}
        onChange={setChosen}
      />
      {edit ? (
        <SuggestField label="Name" suggestions={suggestions} value={text} onChange={setText} />
      ) : (
        <Select label="Status" options={STATUSES} value={status} onChange={setStatus} />
      )}
    </FormDialog>
  );
}
