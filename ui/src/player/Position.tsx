/** The timecode and number of the frame on screen, which turn into a field for going elsewhere. */

import {
  type InputEvent,
  type KeyboardEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { useCommands } from "../commands";
import { Button } from "../components";
import { useStore } from "../state/store";
import { goTo } from "./commands";
import type { PlayerController } from "./controller";
import { preferences, usePlayerState } from "./state";
import { type Place, parsePlace } from "./timecode";

type Props = { controller: PlayerController };

/** A pause in typing, after which the place is likely the one that is meant. */
const TYPED_MS = 120;

export function Position({ controller }: Props): ReactNode {
  /** Where the focus was, while the field is open. */
  const [asking, setAsking] = useState<{ from: Element | null } | null>(null);
  useCommands(goTo, { place: () => setAsking(asking ?? { from: document.activeElement }) });
  return (
    <div className="position">
      <Button look="quiet" command={goTo.place}>
        <Readout controller={controller} />
      </Button>
      <GoToField controller={controller} asking={asking} close={() => setAsking(null)} />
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

/** It is only hidden while closed: taking it out of the page would cost the jump a repaint of the whole window. */
function GoToField({
  controller,
  asking,
  close,
}: Props & { asking: { from: Element | null } | null; close: () => void }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const typing = useRef(0);
  const [problem, setProblem] = useState<string | null>(null);
  useLayoutEffect(() => {
    if (asking === null || field.current === null) return;
    setProblem(null);
    field.current.value = "";
    field.current.focus();
    return () => clearTimeout(typing.current);
  }, [asking]);

  const placeIn = (text: string): Place | null => {
    const { table, media } = controller.getState();
    // Sound has no frames, so there a bare number is seconds.
    const meant = media?.kind === "audio" && /^\s*\d+\s*$/.test(text) ? `${text}s` : text;
    return parsePlace(meant, table, preferences.dropFrame.get());
  };
  const onInput = ({ currentTarget }: InputEvent<HTMLInputElement>): void => {
    clearTimeout(typing.current);
    const place = placeIn(currentTarget.value);
    if (place === null) return;
    const isWhole = "frame" in place && place.frame * 10 >= controller.getState().table.count;
    if (isWhole) controller.expect(place);
    else typing.current = window.setTimeout(() => controller.expect(place), TYPED_MS);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const { table, progress, media } = controller.getState();
    const place = placeIn(event.currentTarget.value);
    if (place === null)
      return void setProblem("Type a frame (120), a timecode (00:01:05:12) or a time (1:05.5).");
    if (progress?.indexed && ("frame" in place ? place.frame >= table.count : place.timeNs > table.end)) {
      const end = media?.kind === "audio" ? controller.formatTime(table.end) : `frame ${table.count - 1}`;
      return void setProblem(`That is past the end, which is ${end}.`);
    }
    controller.pause();
    controller.goTo(place);
    event.currentTarget.blur();
    if (asking?.from instanceof HTMLElement) asking.from.focus();
  };
  return (
    <div className={`input go-to ${asking ? "open" : ""}`}>
      <input
        ref={field}
        aria-label="Frame or timecode"
        aria-invalid={problem !== null}
        placeholder="Frame or timecode"
        spellCheck={false}
        onInput={onInput}
        onKeyDown={onKeyDown}
        onBlur={close}
      />
      {asking && problem && (
        <p className="tooltip" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}
