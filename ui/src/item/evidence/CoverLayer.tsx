/** The covers over a picture, where the pointer draws, moves and resizes them. */

import { type PointerEvent, type ReactNode, useEffect, useRef } from "react";
import { COVER_WHOLE, type Cover } from "../../backend";
import { between, moved, type Point, SMALLEST } from "./covers";

const CORNERS = [
  ["left", "top"],
  ["right", "top"],
  ["left", "bottom"],
  ["right", "bottom"],
] as const;
const OPPOSITE = { left: "right", right: "left", top: "bottom", bottom: "top" } as const;

type Props = {
  covers: Cover[];
  selected: number;
  onSelect: (index: number) => void;
  /** An index just past the last adds a cover. */
  onChange: (index: number, cover: Cover) => void;
};

export function CoverLayer({ covers, selected, onSelect, onChange }: Props): ReactNode {
  const layer = useRef<HTMLDivElement>(null);
  const drag = useRef<((to: Point) => void) | null>(null);

  const pointAt = ({ clientX, clientY }: PointerEvent): Point => {
    const box = layer.current?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
    return {
      x: ((clientX - box.x) / box.width) * COVER_WHOLE,
      y: ((clientY - box.y) / box.height) * COVER_WHOLE,
    };
  };
  const startDrag = (follow: (from: Point, to: Point) => void) => (event: PointerEvent) => {
    if (event.button !== 0) return;
    event.stopPropagation();
    const from = pointAt(event);
    drag.current = (to) => follow(from, to);
    layer.current?.setPointerCapture(event.pointerId);
  };
  const draw = (from: Point, to: Point): void => {
    // A click with a shaky hand is no drawing.
    if (Math.hypot(to.x - from.x, to.y - from.y) > SMALLEST) onChange(covers.length, between(from, to));
  };

  // So that the keys act on what is outlined, and a removed cover doesn't take the focus with it.
  useEffect(() => {
    const chosen = layer.current?.querySelectorAll("button")[selected];
    (covers.length > 0 && chosen ? chosen : layer.current)?.focus();
  }, [selected, covers.length]);

  const percent = (share: number): string => `${(100 * share) / COVER_WHOLE}%`;
  return (
    <div
      ref={layer}
      className="cover-layer"
      tabIndex={-1}
      onPointerDown={startDrag(draw)}
      onPointerMove={(event) => drag.current?.(pointAt(event))}
      onLostPointerCapture={() => (drag.current = null)}
    >
      {covers.map((cover, index) => {
        const [width, height] = [percent(cover.right - cover.left), percent(cover.bottom - cover.top)];
        const [left, top] = [percent(cover.left), percent(cover.top)];
        const move = startDrag((from, to) =>
          onChange(index, moved(cover, { x: to.x - from.x, y: to.y - from.y })),
        );
        return (
          <button
            // biome-ignore lint/suspicious/noArrayIndexKey: a cover has no identity but its place in the list
            key={index}
            type="button"
            className={`cover ${index === selected ? "selected" : ""}`}
            style={{ left, top, width, height }}
            aria-label={`Cover ${index + 1}: ${width} by ${height}, ${left} from the left and ${top} from the top`}
            onFocus={() => onSelect(index)}
            onPointerDown={(event) => {
              onSelect(index);
              move(event);
            }}
          >
            {index === selected &&
              CORNERS.map(([across, down]) => (
                <span
                  key={across + down}
                  className={`cover-handle ${across} ${down}`}
                  onPointerDown={startDrag((_, to) =>
                    onChange(index, between({ x: cover[OPPOSITE[across]], y: cover[OPPOSITE[down]] }, to)),
                  )}
                />
              ))}
          </button>
        );
      })}
    </div>
  );
}
