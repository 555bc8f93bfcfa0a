import type { ReactNode } from "react";
import type { Plot } from "../../../backend";
import { Plotter } from "../../../components";
import { openReplies } from "../view";
import { moveFocus } from "./arrows";

/** The shapes of the saved SVG, in the theme's colours, under a button for each bar or cell. */
export function FigurePlot({
  plot: { width, height, shapes, targets },
  title,
}: {
  plot: Plot;
  title: string;
}): ReactNode {
  return (
    <div className="result-scroll">
      <fieldset
        className="result-plot"
        style={{ width, height }}
        aria-label={title}
        data-own-arrows
        onKeyDown={moveFocus}
      >
        <Plotter width={width} height={height} shapes={shapes} />
        {targets.map(({ area: { x, y, width, height }, title, opens }, at) => (
          <button
            key={`${x} ${y}`}
            type="button"
            style={{ left: x, top: y, width, height }}
            tabIndex={at === 0 ? 0 : -1}
            title={title}
            aria-label={title}
            onClick={() => openReplies(opens)}
          />
        ))}
      </fieldset>
    </div>
  );
}
