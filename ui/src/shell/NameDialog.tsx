import type { ReactNode } from "react";
import { backend } from "../backend";
import { FormDialog, Segmented, TextField, useDialogState } from "../components";
import { status } from "../state/project";

const WHO = [
  ["other", "Someone else takes a turn"],
  ["same", "Still the same person"],
] as const;

export function NameDialog(): ReactNode {
  const { author = "", is_author_known = false } = status.get() ?? {};
  const [name, setName] = useDialogState(["your name"], author);
  const [who, setWho] = useDialogState<"other" | "same">(["whose name"], is_author_known ? "other" : "same");
  return (
    <FormDialog title="Your name" verb="Save" save={() => backend.setAuthor(name, who === "same")}>
      <TextField label="Name" value={name} onChange={setName} autoFocus />
      <Segmented label="Who this is" options={WHO} chosen={[who]} onChange={([one]) => one && setWho(one)} />
      <p className="soft">
        {who === "same"
          ? `What “${author}” has written and rated stays yours.`
          : `Your ratings count apart from those of “${author}”, who can come back under that name.`}
      </p>
    </FormDialog>
  );
}
