import type { ReactNode } from "react";
import type { Misfit } from "../../../backend";
import { NumberField } from "../../../components";
import { clock, count } from "../../../text";

type Props = { misfit: Misfit | null; seconds: number; onChange: (seconds: number) => void };

export const offeredSeconds = (misfit: Misfit | null): number => (misfit?.shift_ms ?? 0) / 1000;

/** How far to move a transcript, and why, if it doesn't fit its media. */
export function ShiftField({ misfit, seconds, onChange }: Props): ReactNode {
  return (
    <>
      {misfit && (
        <p>
          The media ends at {clock(misfit.length_ns)}, before {misfit.past_the_end} of{" "}
          {count(misfit.cues, "cue")}. The first cue is at {clock(misfit.first_ns)}.{" "}
          {misfit.shift_ms === null
            ? "If the media is an excerpt, move the cues back by the time at which it starts. Those outside it are left out."
            : "The transcript seems to come from an editor's timeline, and this shift fits it."}
        </p>
      )}
      <NumberField
        label="Later by, in seconds (negative for earlier)"
        value={seconds}
        onChange={onChange}
        decimals={3}
        autoFocus
      />
    </>
  );
}
