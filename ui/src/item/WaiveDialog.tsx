import type { ReactNode } from "react";
import { backend, type ItemId } from "../backend";
import { FormDialog, TextField, useDialogState } from "../components";

/** One reason tends to hold for a run of items, so each rule's last is offered again. */
const lastReasons = new Map<string, string>();

export function WaiveDialog({ item, rule, title }: { item: ItemId; rule: string; title: string }): ReactNode {
  const [reason, setReason] = useDialogState(["waive", item, rule], lastReasons.get(rule) ?? "");
  const waive = (): Promise<null> => {
    lastReasons.set(rule, reason);
    return backend.waive(item, rule, reason);
  };
  return (
    <FormDialog
      title={`Waive “${title}” on this item`}
      verb="Waive"
      isReady={reason.trim() !== ""}
      save={waive}
    >
      <TextField
        label="Why does the check not apply here?"
        value={reason}
        onChange={setReason}
        autoFocus
        onFocus={(event) => event.target.select()}
      />
    </FormDialog>
  );
}
