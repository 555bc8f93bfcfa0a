/** The thumbnails and the waveform that the timeline draws, fetched as it asks for them. */

import { backend, decodeJpeg, pictures, type Span } from "../../backend";

const MOST_THUMBNAILS = 160;

export type Thumbnail = { frame: number; image: ImageBitmap; edition: number };
export type Wave = { span: Span; peaks: [number, number][] };

export class Supplies {
  readonly #player: number;
  readonly #changed: () => void;
  /** By the frame asked for, least recently used first. */
  readonly #thumbnails = new Map<number, Thumbnail>();
  readonly #wanted = new Set<number>();
  #edition = 0;
  #fetchingThumbnails = false;
  #wave: Wave | null = null;
  #waveAsked = "";
  #fetchingWave = false;
  #closed = false;

  constructor(player: number, changed: () => void) {
    this.#player = player;
    this.#changed = changed;
  }

  /** Thumbnails that only stand in for their frame will be asked for again. */
  refresh(): void {
    this.#edition++;
  }

  thumbnail(frame: number): Thumbnail | undefined {
    const held = this.#thumbnails.get(frame);
    if (held && this.#thumbnails.delete(frame)) this.#thumbnails.set(frame, held);
    if (!held || (held.frame !== frame && held.edition !== this.#edition)) {
      this.#wanted.add(frame);
      queueMicrotask(() => void this.#fetchThumbnails());
    }
    return held ?? this.#standIn(frame);
  }

  /** What is at hand, which may be for an earlier view. `readTo` is how far the sound has been read. */
  wave(span: Span, columns: number, readTo: number): Wave | null {
    const asked = [span.start_ns, span.end_ns, columns, Math.min(readTo, span.end_ns)].join();
    if (asked !== this.#waveAsked && !this.#fetchingWave) {
      [this.#waveAsked, this.#fetchingWave] = [asked, true];
      const arrived = (peaks: [number, number][]): void => {
        [this.#wave, this.#fetchingWave] = [{ span, peaks }, false];
        if (!this.#closed) this.#changed();
      };
      backend.waveform(this.#player, span, columns).then(arrived, () => {});
    }
    return this.#wave;
  }

  close(): void {
    this.#closed = true;
    for (const { image } of this.#thumbnails.values()) image.close();
    this.#thumbnails.clear();
  }

  #standIn(frame: number): Thumbnail | undefined {
    let best: Thumbnail | undefined;
    for (const other of this.#thumbnails.values()) {
      if (!best || Math.abs(other.frame - frame) < Math.abs(best.frame - frame)) best = other;
    }
    return best;
  }

  async #fetchThumbnails(): Promise<void> {
    if (this.#fetchingThumbnails || this.#closed || this.#wanted.size === 0) return;
    // After a quick zoom, only the latest view matters.
    const [frames, edition] = [[...this.#wanted].slice(-64), this.#edition];
    this.#wanted.clear();
    this.#fetchingThumbnails = true;
    const served = await pictures.thumbnails(this.#player, frames).catch(() => []);
    for (const [at, jpeg] of served.entries()) {
      const asked = frames[at] as number;
      const older = this.#thumbnails.get(asked);
      const image = older?.frame === jpeg.frame ? older.image : await decodeJpeg(jpeg).catch(() => null);
      if (image === null) continue;
      if (older?.image !== image) older?.image.close();
      this.#thumbnails.set(asked, { frame: jpeg.frame, image, edition });
      this.#wanted.delete(asked);
    }
    for (const [frame, { image }] of [...this.#thumbnails].slice(0, -MOST_THUMBNAILS)) {
      image.close();
      this.#thumbnails.delete(frame);
    }
    this.#fetchingThumbnails = false;
    if (this.#closed) this.close();
    else if (served.length > 0) this.#changed();
  }
}
