/** The canvas that frames are drawn on. */

import type { Size } from "../backend";
import { Store } from "../state/store";
import { histogramOf, inFalseColour } from "./exposure";

export type Picture = {
  frame: number;
  damaged: boolean;
  image: ImageData | ImageBitmap;
  /** For a frame from the proxy, the size of the picture that it stands for. */
  draft?: Size;
};

export function release({ image }: Picture): void {
  if (image instanceof ImageBitmap) image.close();
}

export class Screen {
  /** Of the picture on screen, while someone is looking at it. */
  readonly histogram = new Store<number[]>([]);
  #context: CanvasRenderingContext2D | null = null;
  #aids = { histogram: false, falseColour: false };

  attach(canvas: HTMLCanvasElement | null): void {
    this.#context = canvas?.getContext("2d", { alpha: false, willReadFrequently: true }) ?? null;
  }

  setAids(aids: { histogram: boolean; falseColour: boolean }): void {
    this.#aids = aids;
  }

  /** A `rough` picture is a thumbnail, stretched over the picture before it. */
  draw({ image, draft }: Picture, rough = false): void {
    const context = this.#context;
    if (context === null) return;
    const { canvas } = context;
    const { width, height } = draft ?? (rough && canvas.width > image.width ? canvas : image);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (image instanceof ImageData) context.putImageData(image, 0, 0);
    else context.drawImage(image, 0, 0, width, height);

    if (!this.#aids.histogram && !this.#aids.falseColour) return;
    const pixels = image instanceof ImageData ? image : context.getImageData(0, 0, width, height);
    if (this.#aids.histogram) this.histogram.set(histogramOf(pixels.data));
    if (this.#aids.falseColour)
      context.putImageData(new ImageData(inFalseColour(pixels.data), width, height), 0, 0);
  }

  clear(): void {
    // Setting a canvas's size blanks it.
    if (this.#context) this.#context.canvas.width = 1;
  }
}
