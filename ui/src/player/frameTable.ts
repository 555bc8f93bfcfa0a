/** When each frame is on screen. Nothing here assumes a steady frame rate. */

import type { Span } from "../backend";

export const MS = 1e6;
export const SECOND = 1e9;
/** Sound has no frames, so it moves in steps of this length. */
const SOUND_STEP = 10 * MS;

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

/** How many of the rising values are at or below `value`. */
export function countUpTo(rising: ArrayLike<number>, value: number): number {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((rising[middle] as number) <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class FrameTable {
  /** Each frame's start, and then the last one's end. */
  readonly #boundaries: Float64Array;
  #rate: number | null | undefined;

  constructor(boundaries: ArrayLike<number> = [0]) {
    this.#boundaries = boundaries instanceof Float64Array ? boundaries : Float64Array.from(boundaries);
  }

  static forSound(durationNs: number): FrameTable {
    const length = Math.ceil(durationNs / SOUND_STEP) + 1;
    return new FrameTable(new Float64Array(length).map((_, step) => Math.min(step * SOUND_STEP, durationNs)));
  }

  /** `more` starts with the frame after this table's last. */
  extended(more: Float64Array): FrameTable {
    const boundaries = new Float64Array(this.count + more.length);
    boundaries.set(this.#boundaries.subarray(0, this.count));
    boundaries.set(more, this.count);
    return new FrameTable(boundaries);
  }

  get count(): number {
    return this.#boundaries.length - 1;
  }

  get end(): number {
    return this.timeOf(this.count);
  }

  /** Frames a second, or null where they come unevenly. */
  get rate(): number | null {
    if (this.#rate === undefined) this.#rate = this.#steadyRate();
    return this.#rate;
  }

  timeOf(frame: number): number {
    return this.#boundaries[clamp(frame, 0, this.count)] as number;
  }

  frameAt(timeNs: number): number {
    return clamp(countUpTo(this.#boundaries, timeNs) - 1, 0, this.count - 1);
  }

  /** As `frameAt`, for a time that someone may have rounded down to a millisecond. */
  frameNamedBy(timeNs: number): number {
    const frame = this.frameAt(timeNs);
    return this.timeOf(frame) < timeNs && this.timeOf(frame + 1) - timeNs < MS
      ? Math.min(frame + 1, this.count - 1)
      : frame;
  }

  /** The number of the frame boundary that is closest, from 0 to `count`. */
  nearestEdge(timeNs: number): number {
    const frame = this.frameAt(timeNs);
    return timeNs - this.timeOf(frame) > this.timeOf(frame + 1) - timeNs ? frame + 1 : frame;
  }

  /** The first and last frame that the span touches. */
  framesOf(span: Span): [first: number, last: number] {
    const first = this.frameNamedBy(span.start_ns);
    return [first, Math.max(first, this.frameAt(span.end_ns - MS))];
  }

  spanOf(first: number, last: number): Span {
    return { start_ns: this.timeOf(first), end_ns: this.timeOf(last + 1) };
  }

  #steadyRate(): number | null {
    if (this.count === 0) return null;
    const steps = Math.max(1, this.count - 1);
    const length = this.timeOf(steps) / steps;
    for (let frame = 0; frame < this.count; frame++) {
      if (Math.abs(this.timeOf(frame) - frame * length) > length / 4) return null;
    }
    return SECOND / length;
  }
}
