import type { ReactNode } from "react";
import { backend, type ClipSettings } from "../../../backend";
import { FormDialog, NumberField, useDialogState } from "../../../components";

export function ClipSettingsDialog({ settings }: { settings: ClipSettings }): ReactNode {
  const [length, setLength] = useDialogState(["clips", "length"], settings.clip_seconds);
  const [most, setMost] = useDialogState(["clips", "most"], settings.most_seconds);
  return (
    <FormDialog title="Clips" verb="Save" save={() => backend.setClipSettings(length, most)}>
      <NumberField
        label="Length of a clip, in seconds"
        value={length}
        onChange={setLength}
        least={1}
        autoFocus
      />
      <NumberField label="Cut a source up to, in seconds" value={most} onChange={setMost} least={1} />
      <p className="soft">
        For the whole project. A source that has captions keeps its clips, so their numbers stay the same.
      </p>
    </FormDialog>
  );
}
