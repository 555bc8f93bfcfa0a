import type { ReactNode } from "react";
import { backend, type Misfit, type SourceId } from "../../../backend";
import { FormDialog, NumberField, useDialogState } from "../../../components";
import { offeredSeconds, ShiftField } from "./ShiftField";

export function RetimeDialog({ source, misfit }: { source: SourceId; misfit: Misfit | null }): ReactNode {
  const [seconds, setSeconds] = useDialogState(["retime", source, "seconds"], offeredSeconds(misfit));
  const [percent, setPercent] = useDialogState(["retime", source, "percent"], 100);
  const retime = (): Promise<unknown> =>
    backend.editCues(source, {
      retime_all: { shift_ms: Math.round(seconds * 1000), stretch: percent / 100 },
    });
  return (
    <FormDialog title="Shift or stretch all cues" verb="Retime" save={retime}>
      <ShiftField misfit={misfit} seconds={seconds} onChange={setSeconds} />
      <NumberField label="Stretch to, in percent" value={percent} onChange={setPercent} decimals={3} />
      <p className="soft">
        Stretch cues that drift further off as the film goes on: 104.271 fits subtitles made for 25 frames a
        second to 23.976, and 95.904 the other way.
      </p>
    </FormDialog>
  );
}
