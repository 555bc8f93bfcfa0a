import type { ReactNode } from "react";
import type { Plot, PlotShape } from "../../../backend";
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
        <svg width={width} height={height} aria-hidden="true">
          {shapes.map(drawn)}
        </svg>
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

function drawn(shape: PlotShape, at: number): ReactNode {
  if (shape.shape === "box")
    return <rect key={at} {...shape.area} data-ink={shape.ink} fillOpacity={shape.strength / 100} />;
  const { x, y, text, ink, anchor, bold, slanted } = shape;
  return (
    <text
      key={at}
      y={4}
      transform={`translate(${x} ${y})${slanted ? " rotate(-40)" : ""}`}
      textAnchor={anchor}
      fontWeight={bold ? 600 : undefined}
      data-ink={ink}
    >
      {text}
    </text>
  );
}
