import "./plot.css";

import type { ReactNode } from "react";
import { type Estimate, estimateShapes, type Shape } from "./shapes";

type Props = {
  shapes: Shape[];
  /** Without one, it fills the room that it has. */
  width?: number;
  height: number;
  /** Without one, the words must be beside it. */
  label?: string;
};

/** Draws every plot of the window, in the theme's colours. */
export function Plotter({ shapes, width, height, label }: Props): ReactNode {
  return (
    <svg
      className="plotter"
      width={width ?? "100%"}
      height={height}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {shapes.map(drawn)}
    </svg>
  );
}

export function EstimatePlot({
  height,
  label,
  ...estimate
}: Estimate & Pick<Props, "height" | "label">): ReactNode {
  return <Plotter shapes={estimateShapes(estimate, height)} height={height} label={label} />;
}

function drawn(shape: Shape, at: number): ReactNode {
  if (shape.shape === "box")
    return <rect key={at} {...shape.area} data-ink={shape.ink} fillOpacity={shape.strength / 100} />;
  if (shape.shape === "dot")
    return (
      <circle
        key={at}
        cx={shape.x}
        cy={shape.y}
        r={3.5}
        data-ink={shape.ink}
        data-hollow={!shape.isFilled || undefined}
      />
    );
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
