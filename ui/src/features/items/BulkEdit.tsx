import { type ReactNode, useState } from "react";
import { type BulkEdit, backend, type ItemId, TASK_TYPES } from "../../backend";
import { Button, closeDialog, Dialog, Select, SuggestField } from "../../components";
import { notify } from "../../state/notices";
import { write } from "../../state/project";
import { count } from "../../text";
import { useFacets } from "./queries";

export function BulkEditDialog({ ids }: { ids: ItemId[] }): ReactNode {
  const { categories, sub_domains, tags } = useFacets();
  const edits: [title: string, suggestions: string[], edit: (text: string) => BulkEdit][] = [
    ["Add a tag", tags, (add_tag) => ({ add_tag })],
    ["Remove a tag", tags, (remove_tag) => ({ remove_tag })],
    ["Set the category", categories.map(([name]) => name), (category) => ({ category })],
    ["Set the sub-domain", sub_domains, (sub_domain) => ({ sub_domain })],
    ["Set the task type", [...TASK_TYPES], (task_type) => ({ task_type })],
  ];
  const [chosen, setChosen] = useState(0);
  const [text, setText] = useState("");
  const [, suggestions = [], edit] = edits[chosen] ?? [];

  const save = async (): Promise<void> => {
    const changed = edit && (await write(() => backend.bulkEdit(ids, edit(text))));
    if (changed === undefined) return;
    closeDialog();
    notify(`Changed ${count(changed, "item")}. Ctrl+Z takes it back.`);
  };
  const actions = (
    <Button look="primary" onPress={save}>
      Change {count(ids.length, "item")}
    </Button>
  );
  return (
    <Dialog title={`Edit ${count(ids.length, "item")}`} actions={actions}>
      <Select
        label="Change"
        options={edits.map(([title], at) => [at, title] as const)}
        value={chosen}
        onChange={setChosen}
      />
      <SuggestField label="Name" suggestions={suggestions} value={text} onChange={setText} />
    </Dialog>
  );
}
