/** The timecode and number of the frame on screen, which turn into a field for going elsewhere. */

import { type KeyboardEvent, type ReactNode, useState } from "react";
import { useCommands } from "../commands";
import { Button } from "../components";
import { useStore } from "../state/store";
import { goTo } from "./commands";
import type { PlayerController } from "./controller";
import { preferences, usePlayerState } from "./state";
import { parsePlace } from "./timecode";

type Props = { controller: PlayerController };

export function Position({ controller }: Props): ReactNode {
  /** Where the focus was, while the field is open. */
  const [asking, setAsking] = useState<{ from: Element | null } | null>(null);
  useCommands(goTo, { place: () => setAsking(asking ?? { from: document.activeElement }) });
  return (
    <div className="position">
      <Button look="quiet" command={goTo.place}>
        <Readout controller={controller} />
      </Button>
      {asking && <GoToField controller={controller} from={asking.from} close={() => setAsking(null)} />}
    </div>
  );
}

function Readout({ controller }: Props): ReactNode {
  useStore(preferences.dropFrame);
  const frame = usePlayerState(controller, (state) => state.frame);
  const table = usePlayerState(controller, (state) => state.table);
  const indexed = usePlayerState(controller, (state) => state.progress?.indexed);
  const isVideo = usePlayerState(controller, (state) => state.media?.kind === "video");
  const last = String(table.count - 1);
  return (
    <>
      <span className="timecode" data-testid="timecode">
        {controller.formatTime(table.timeOf(frame))}
      </span>
      {isVideo && (
        <span className="frames">
          <span data-testid="frame-number" style={{ width: `${last.length}ch` }}>
            {frame}
          </span>
          <span className="faint">/ {indexed ? last : "…"}</span>
        </span>
      )}
    </>
  );
}

function GoToField({
  controller,
  from,
  close,
}: Props & { from: Element | null; close: () => void }): ReactNode {
  const [problem, setProblem] = useState<string | null>(null);
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const { table, progress, media } = controller.getState();
    const text = event.currentTarget.value;
    // Sound has no frames, so there a bare number is seconds.
    const place = parsePlace(
      media?.kind === "audio" && /^\s*\d+\s*$/.test(text) ? `${text}s` : text,
      table,
      preferences.dropFrame.get(),
    );
    if (place === null)
      return void setProblem("Type a frame (120), a timecode (00:01:05:12) or a time (1:05.5).");
    if (progress?.indexed && ("frame" in place ? place.frame >= table.count : place.timeNs > table.end)) {
      const end = media?.kind === "audio" ? controller.formatTime(table.end) : `frame ${table.count - 1}`;
      return void setProblem(`That is past the end, which is ${end}.`);
    }
    controller.pause();
    controller.goTo(place);
    close();
    if (from instanceof HTMLElement) from.focus();
  };
  return (
    <div className="input go-to">
      <input
        ref={focus}
        aria-label="Frame or timecode"
        aria-invalid={problem !== null}
        placeholder="Frame or timecode"
        spellCheck={false}
        onKeyDown={onKeyDown}
        onBlur={close}
      />
      {problem && (
        <p className="tooltip" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

function focus(input: HTMLInputElement | null): void {
  input?.focus();
}
