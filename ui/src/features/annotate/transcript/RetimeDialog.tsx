import { type ReactNode, useState } from "react";
import type { SourceId } from "../../../backend";
import { Button, closeDialog, Dialog, NumberField } from "../../../components";
import { editCues } from "./CueList";

export function RetimeDialog({ source }: { source: SourceId }): ReactNode {
  const [seconds, setSeconds] = useState(0);
  const [percent, setPercent] = useState(100);
  const retime = (): void => {
    closeDialog();
    void editCues(source, { retime_all: { shift_ms: Math.round(seconds * 1000), stretch: percent / 100 } });
  };
  const actions = (
    <Button look="primary" onPress={retime}>
      Retime
    </Button>
  );
  return (
    <Dialog title="Shift or stretch all cues" actions={actions}>
      <NumberField
        label="Later by, in seconds (negative for earlier)"
        value={seconds}
        onChange={setSeconds}
        decimals={3}
        autoFocus
      />
      <NumberField label="Stretch to, in percent" value={percent} onChange={setPercent} decimals={3} />
      <p className="soft">
        Stretch cues that drift further off as the film goes on: 104.271 fits subtitles made for 25 frames a
        second to 23.976, and 95.904 the other way.
      </p>
    </Dialog>
  );
}
