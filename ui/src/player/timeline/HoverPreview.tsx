import { type ReactNode, useLayoutEffect, useRef } from "react";
import { type Store, useStore } from "../../state/store";
import type { PlayerController } from "../controller";
import { shotAround } from "../cuts";
import { clamp, countUpTo } from "../frameTable";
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
        {isVideo && last < scene.surveyed && (
          <div className="faint">
            Shot {countUpTo(cuts, frame) + 1} of {cuts.length + 1},{" "}
            {formatLength(table.timeOf(last + 1) - table.timeOf(first))}
          </div>
        )}
      </div>
    </>
  );
}
