import { type ReactNode, useState } from "react";
import { backend, type ItemId } from "../../backend";
import { Button, closeDialog, Dialog, TextField } from "../../components";
import { write } from "../../state/project";

/** One reason tends to hold for a run of items, so each rule's last is offered again. */
const lastReasons = new Map<string, string>();

export function WaiveDialog({ item, rule, title }: { item: ItemId; rule: string; title: string }): ReactNode {
  const [reason, setReason] = useState(lastReasons.get(rule) ?? "");
  const blank = reason.trim() === "";
  const waive = (): void => {
    if (blank) return;
    lastReasons.set(rule, reason);
    closeDialog();
    void write(() => backend.waive(item, rule, reason));
  };
  const actions = (
    <Button look="primary" isDisabled={blank} onPress={waive}>
      Waive
    </Button>
  );
  return (
    <Dialog title={`Waive “${title}” on this item`} actions={actions}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          waive();
        }}
      >
        <TextField
          label="Why does the check not apply here?"
          value={reason}
          onChange={setReason}
          autoFocus
          onFocus={(event) => event.target.select()}
        />
      </form>
    </Dialog>
  );
}
