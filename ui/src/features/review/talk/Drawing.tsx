/** Arrows, boxes and free lines on the picture: those of the chosen comment, and those being drawn. */

import { type PointerEvent, type ReactNode, useRef } from "react";
import type { Comment, ItemId, Stroke } from "../../../backend";
import { usePlayerState } from "../../../player";
import { reviseDraft, useDraft } from "./draft";
import type { Footage } from "./footage";

/** A side of the picture, as in a cover. */
const WHOLE = 10_000;
const ARROWHEAD = { length: 500, spread: 0.45 };
/** A free line takes a new point only this far from its last. */
const LEAST_STEP = 40;

type Point = [number, number];

/** In units that are as wide as they are high, or arrowheads would be skewed. */
function outline({ shape, points }: Stroke, aspect: number): string {
  const placed = points.map(([x, y]): Point => [x * aspect, y]);
  const [[fromX, fromY] = [0, 0], [x, y] = [fromX, fromY]] = placed;
  if (shape === "box") return `M${fromX} ${fromY}H${x}V${y}H${fromX}Z`;
  const line = `M${placed.join("L")}`;
  if (shape === "free") return line;
  const [left, right] = [-1, 1].map((side) => {
    const angle = Math.atan2(fromY - y, fromX - x) + side * ARROWHEAD.spread;
    return [x + ARROWHEAD.length * Math.cos(angle), y + ARROWHEAD.length * Math.sin(angle)];
  });
  return `${line}M${left}L${x} ${y}L${right}`;
}

function pointOf({ clientX, clientY, currentTarget }: PointerEvent): Point {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const within = (share: number): number => Math.round(Math.min(1, Math.max(0, share)) * WHOLE);
  return [within((clientX - left) / width), within((clientY - top) / height)];
}

type Props = { item: ItemId; footage: Footage; chosen: Comment | undefined };

export function Drawing({ item, footage, chosen }: Props): ReactNode {
  const draft = useDraft(item);
  const size = usePlayerState(footage.player, ({ media }) => media?.size);
  const isOnScreen = (ns: number | null | undefined) => (): boolean =>
    typeof ns === "number" && footage.frameAt(ns) === footage.player.getState().frame;
  const showsChosen = usePlayerState(footage.player, isOnScreen(chosen?.frame_ns));
  const showsDraft = usePlayerState(footage.player, isOnScreen(draft?.drawing?.atNs));
  const held = useRef<{ atNs: number; earlier: Stroke[]; stroke: Stroke } | null>(null);
  if (!size?.height) return null;

  const own = (showsDraft && draft?.drawing?.strokes) || [];
  const tool = draft?.tool;
  const pointer = tool && {
    onPointerDown: (event: PointerEvent) => {
      event.stopPropagation();
      // The text field keeps the focus, so that one can type on.
      event.preventDefault();
      event.currentTarget.setPointerCapture(event.pointerId);
      footage.player.pause();
      const atNs = footage.momentOf(footage.player.getState().frame);
      held.current = { atNs, earlier: own, stroke: { shape: tool, points: [pointOf(event)] } };
    },
    onPointerMove: (event: PointerEvent) => {
      if (held.current === null) return;
      const { atNs, earlier, stroke } = held.current;
      const [[x, y], [lastX, lastY] = [0, 0]] = [pointOf(event), stroke.points.at(-1)];
      if (Math.hypot(x - lastX, y - lastY) < LEAST_STEP) return;
      held.current.stroke = {
        ...stroke,
        points: [...(tool === "free" ? stroke.points : stroke.points.slice(0, 1)), [x, y]],
      };
      reviseDraft(item, { drawing: { atNs, strokes: [...earlier, held.current.stroke] } });
    },
    onLostPointerCapture: () => {
      held.current = null;
    },
  };
  const aspect = size.width / size.height;
  const path = [...((showsChosen && chosen?.drawing) || []), ...own]
    .map((stroke) => outline(stroke, aspect))
    .join("");
  return (
    <svg
      className="drawing"
      viewBox={`0 0 ${WHOLE * aspect} ${WHOLE}`}
      data-tool={tool ?? undefined}
      aria-hidden="true"
      {...pointer}
    >
      {path && (
        <>
          <path className="drawing-edge" d={path} />
          <path d={path} />
        </>
      )}
    </svg>
  );
}
