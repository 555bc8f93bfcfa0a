import type { PlotInk, PlotShape } from "../../backend";

/** In pixels, or as a share of the plot for one that stretches. */
type Length = number | `${number}%`;

export type Shape =
  | Extract<PlotShape, { shape: "text" }>
  | { shape: "box"; area: Record<"x" | "y" | "width" | "height", Length>; ink: PlotInk; strength: number }
  | { shape: "dot"; x: Length; y: Length; ink: PlotInk; isFilled: boolean };

export type Estimate = {
  value: number | null;
  interval: [low: number, high: number] | null;
  /** The values at the two ends of the plot. */
  scale: [least: number, most: number];
  /** Where upright lines go, such as at chance. */
  references: number[];
  standsOut: boolean;
};

/** A dot on the bar of its interval. What lies off the scale is drawn at its end. */
export function estimateShapes(estimate: Estimate, height: number): Shape[] {
  const { value, interval, scale, references, standsOut } = estimate;
  const [least, most] = scale;
  const along = (at: number): number =>
    Math.max(0, Math.min(100, (100 * (at - least)) / (most - least || 1)));
  const ink = standsOut ? "accent" : "soft";
  const shapes: Shape[] = references.map((at) => ({
    shape: "box",
    area: { x: `${along(at)}%`, y: 0, width: 1, height },
    ink: "line",
    strength: 100,
  }));
  if (interval) {
    const [from, to] = [along(interval[0]), along(interval[1])];
    const area = { x: `${from}%`, y: height / 2 - 1, width: `${to - from}%`, height: 2 } as const;
    shapes.push({ shape: "box", area, ink, strength: 100 });
  }
  if (value !== null)
    shapes.push({ shape: "dot", x: `${along(value)}%`, y: height / 2, ink, isFilled: standsOut });
  return shapes;
}
