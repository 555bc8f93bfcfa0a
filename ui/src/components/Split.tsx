import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from "react";
import { type Store, useStore } from "../state/store";

type Props = {
  /** Names the side pane for screen readers. */
  label: string;
  /** In pixels; usually a `remembered` one. */
  width: Store<number>;
  at: "start" | "end";
  /** False hides the side pane and leaves the main one mounted. */
  side: ReactNode;
  children: ReactNode;
};

const NARROWEST = 200;
const KEY_STEP = 16;

/** A main pane, and a side pane that can be dragged wider. */
export function Split({ label, width, at, side, children }: Props): ReactNode {
  const pixels = useStore(width);
  const box = useRef<HTMLDivElement>(null);
  const resize = (to: number): void =>
    width.set(Math.round(Math.max(NARROWEST, Math.min(to, (box.current?.clientWidth ?? 0) * 0.45))));

  const drag = (event: PointerEvent<HTMLElement>): void => {
    const bounds = box.current?.getBoundingClientRect();
    if (bounds && event.currentTarget.hasPointerCapture(event.pointerId)) {
      resize(at === "start" ? event.clientX - bounds.left : bounds.right - event.clientX);
    }
  };
  const nudge = ({ key }: KeyboardEvent): void => {
    if (key === "ArrowLeft" || key === "ArrowRight")
      resize(pixels + ((key === "ArrowRight") === (at === "start") ? KEY_STEP : -KEY_STEP));
  };
  const pane = side && (
    <div className="split-side" style={{ width: pixels }}>
      {side}
    </div>
  );
  const handle = side && (
    <hr
      className="split-handle"
      data-own-arrows
      tabIndex={0}
      aria-label={`Width of ${label}`}
      aria-orientation="vertical"
      aria-valuenow={pixels}
      aria-valuemin={NARROWEST}
      aria-valuemax={innerWidth}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={nudge}
    />
  );
  return (
    <div className="split" ref={box}>
      {at === "start" && pane}
      {at === "start" && handle}
      <div className="pane">{children}</div>
      {at === "end" && handle}
      {at === "end" && pane}
    </div>
  );
}
