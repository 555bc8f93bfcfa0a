/** Aids for questions about light. Both measure the picture as displayed, by BT.709's luma. */

export const HISTOGRAM_BINS = 64;

/** Each band runs up to its share of full white. Between the coloured ones, the picture stays grey. */
export const EXPOSURE_BANDS: { upTo: number; colour?: [number, number, number]; name?: string }[] = [
  { upTo: 0.025, colour: [122, 44, 168], name: "Black" },
  { upTo: 0.1, colour: [40, 92, 220], name: "Deep shadow" },
  { upTo: 0.38 },
  { upTo: 0.46, colour: [64, 176, 80], name: "Middle grey" },
  { upTo: 0.54 },
  { upTo: 0.62, colour: [240, 150, 170], name: "A stop over" },
  { upTo: 0.9 },
  { upTo: 0.985, colour: [245, 215, 50], name: "Near white" },
  { upTo: 1, colour: [230, 45, 40], name: "Clipped" },
];

const FALSE_COLOURS = new Uint32Array(
  Uint8Array.from(
    Array.from({ length: 256 }, (_, level) => [
      ...(EXPOSURE_BANDS.find(({ upTo }) => level / 255 <= upTo)?.colour ?? [level, level, level]),
      255,
    ]).flat(),
  ).buffer,
);

function luma(rgba: Uint8ClampedArray, at: number): number {
  return (54 * (rgba[at] as number) + 183 * (rgba[at + 1] as number) + 19 * (rgba[at + 2] as number)) >> 8;
}

/** The share of pixels in each bin, from every seventh pixel. */
export function histogramOf(rgba: Uint8ClampedArray): number[] {
  const bins = new Array<number>(HISTOGRAM_BINS).fill(0);
  const share = 1 / Math.ceil(rgba.length / 28);
  for (let at = 0; at < rgba.length; at += 28) {
    const bin = (luma(rgba, at) * HISTOGRAM_BINS) >> 8;
    bins[bin] = (bins[bin] as number) + share;
  }
  return bins;
}

export function inFalseColour(rgba: Uint8ClampedArray): Uint8ClampedArray<ArrayBuffer> {
  const pixels = new Uint32Array(rgba.length / 4);
  for (let pixel = 0; pixel < pixels.length; pixel++)
    pixels[pixel] = FALSE_COLOURS[luma(rgba, 4 * pixel)] as number;
  return new Uint8ClampedArray(pixels.buffer);
}
