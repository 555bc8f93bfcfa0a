import { type ReactNode, useState } from "react";
import { backend } from "../../backend";
import { Button, closeDialog, Dialog, TextField } from "../../components";
import { status, write } from "../../state/project";

export function NameDialog(): ReactNode {
  const [name, setName] = useState(status.get()?.author ?? "");
  const save = (): unknown => write(() => backend.setAuthor(name).then(closeDialog));
  const actions = (
    <Button look="primary" onPress={save}>
      Save
    </Button>
  );
  return (
    <Dialog title="Your name" actions={actions}>
      <p className="soft">The history shows it beside your changes, in every project on this computer.</p>
      <TextField
        label="Name"
        value={name}
        onChange={setName}
        autoFocus
        onKeyDown={({ key }) => key === "Enter" && save()}
      />
    </Dialog>
  );
}
