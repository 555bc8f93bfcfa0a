import type { ReactNode } from "react";
import { backend } from "../backend";
import { FormDialog, TextField, useDialogState } from "../components";
import { status } from "../state/project";

export function NameDialog(): ReactNode {
  const [name, setName] = useDialogState(["your name"], status.get()?.author ?? "");
  return (
    <FormDialog title="Your name" verb="Save" save={() => backend.setAuthor(name)}>
      <p className="soft">The history shows it beside your changes, in every project on this computer.</p>
      <TextField label="Name" value={name} onChange={setName} autoFocus />
    </FormDialog>
  );
}
