import { type ReactNode, useLayoutEffect, useRef } from "react";
import { type Store, useStore } from "../../state/store";
import type { PlayerController } from "../controller";
import { clamp } from "../frameTable";
import { shotAround, shotNumber, transitionAt } from "../shots";
import { formatLength } from "../timecode";
import { type Scene, timeAt } from "./scene";
import type { Supplies } from "./supplies";

const WIDTH = 200;

type Props = { controller: PlayerController; scene: Scene; supplies: Supplies; hover: Store<number | null> };

/** The frame under the pointer, above the timeline. */
export function HoverPreview({ controller, scene, supplies, hover }: Props): ReactNode {
  const x = useStore(hover);
  const canvas = useRef<HTMLCanvasElement>(null);
  const { table, cuts, isVideo } = scene;
  const frame = x === null ? null : table.frameAt(timeAt(scene, x));
  const image = frame !== null && isVideo ? supplies.thumbnail(frame)?.image : undefined;
  useLayoutEffect(() => {
    if (image?.width) canvas.current?.getContext("2d")?.drawImage(image, 0, 0);
  });
  if (x === null || frame === null) return null;
  const [first, last] = shotAround(cuts, frame, table.count);
  const transition = transitionAt(cuts, frame);
  const length = (start: number, end: number): string =>
    formatLength(table.timeOf(end) - table.timeOf(start));
  const number = (frame: number): number => shotNumber(cuts, frame, table.count);
  const moves = scene.moves.get(first) ?? [];
  return (
    <>
      <div className="hover-line" style={{ left: x }} />
      <div
        className="hover-preview small"
        data-testid="hover-preview"
        style={{ left: clamp(x - WIDTH / 2, 0, scene.width - WIDTH), width: WIDTH }}
      >
        {image && <canvas ref={canvas} width={image.width} height={image.height} />}
        <div className="row">
          <span className="grow">{controller.formatTime(table.timeOf(frame))}</span>
          {isVideo && <span className="faint">{frame}</span>}
        </div>
        {transition && <div className="faint">Transition, {length(transition.start, transition.end)}</div>}
        {isVideo && !transition && last < scene.surveyed && (
          <div className="faint">
            Shot {number(frame)} of {number(table.count - 1)}, {length(first, last + 1)}
            {moves.length > 0 && <div>Camera, proposed: {moves.join(", ")}</div>}
          </div>
        )}
      </div>
    </>
  );
}
