import "./cueGrips.css";

import type { ReactNode } from "react";
import type { Cue, Edge, Span } from "../../backend";
import { type Store, useStore } from "../../state/store";
import type { PlayerController } from "../controller";
import { clamp } from "../frameTable";
import { FRAME_SLACK_NS, lastStarted } from "../spans";
import { usePlayerState } from "../state";
import { formatClock } from "../timecode";
import { draggedSpan, type Grip, hasGrips, timeOf } from "./cueEdges";
import type { Drag } from "./gestures";
import { type Scene, timeAt, xOf } from "./scene";

/** A hand that moves less than this has clicked. */
const SLIP_PX = 3;

export type MoveCueEdge = (cue: Cue, edge: Edge, toNs: number) => Promise<unknown>;
/** The edge that is being dragged, and the span that its cue would get. */
export type HeldEdge = { edge: Edge; span: Span };

export function cueAt(cues: Cue[], timeNs: number): Cue | undefined {
  return cues[lastStarted(cues, timeNs + FRAME_SLACK_NS)];
}

type Dragging = {
  controller: PlayerController;
  scene: Scene;
  held: Store<HeldEdge | null>;
  save: MoveCueEdge;
};

export function dragCueEdge({ controller, scene, held, save }: Dragging, grip: Grip, pressedX: number): Drag {
  let span: Span | null = null;
  return {
    move: (x, free) => {
      if (span === null && Math.abs(x - pressedX) < SLIP_PX) return;
      span = draggedSpan(scene, grip, xOf(scene, timeOf(grip)) + x - pressedX, free);
      held.set({ edge: grip.edge, span });
    },
    end: async () => {
      if (span === null) return controller.seekToTime(timeAt(scene, pressedX));
      const mine = held.get();
      // The cue stays the current one, and Space plays it from its new start.
      if (grip.edge === "start" || cueAt(scene.cues, controller.getState().timeNs)?.id !== grip.cue.id)
        controller.seekToTime(span.start_ns);
      await save(grip.cue, grip.edge, span[`${grip.edge}_ns`]);
      if (held.get() === mine) held.set(null);
    },
  };
}

/** Frames the current cue on the waveform. The canvas beneath takes the pointer. */
export function CueGrips({ controller, scene, held }: Omit<Dragging, "save">): ReactNode {
  const current = usePlayerState(controller, ({ timeNs }) => cueAt(scene.cues, timeNs));
  const dragged = useStore(held);
  const span = dragged?.span ?? (current && hasGrips(scene, current) ? current.span : null);
  const lanes = scene.lanes.filter(({ name }) => name === "sound" || name === "cues");
  if (span === null) return null;
  const place = (timeNs: number): number => Math.round(clamp(xOf(scene, timeNs), -9, scene.width + 9));
  const [left, right] = [place(span.start_ns), place(span.end_ns)];
  const top = Math.min(...lanes.map(({ top }) => top));
  const bottom = Math.max(...lanes.map(({ top, height }) => top + height));
  return (
    <div className="cue-grips" style={{ top, height: bottom - top }}>
      <div data-testid="cue-grips" style={{ left, width: right - left }} />
      {dragged && (
        <span
          className="small"
          style={{ left: clamp(place(span[`${dragged.edge}_ns`]) + 6, 0, scene.width - 84) }}
        >
          {formatClock(span[`${dragged.edge}_ns`])}
        </span>
      )}
    </div>
  );
}
