/** Asks one player for frames, and tells it where the viewer is. */

import { decodeJpeg, type FrameFormat, type Motion, pictures, type Size } from "../backend";
import type { Picture } from "./screen";

export class FrameFeed {
  readonly #player: number;
  #focus = { serial: 0, frame: 0, motion: "resting" as Motion };
  room: Size;

  constructor(player: number, room: Size) {
    this.#player = player;
    this.room = room;
  }

  /** The backend hears of it with the next request. */
  lookAt(frame: number, motion: Motion): void {
    this.#focus = { serial: this.#focus.serial + 1, frame, motion };
  }

  /** Null if the focus moved away first. */
  async fetch(frame: number, format: FrameFormat): Promise<Picture | null> {
    const served = await pictures.frame(this.#player, frame, { ...this.#focus, room: this.room }, format);
    if (served === undefined) return null;
    const image =
      format === "rgba" ? new ImageData(served.bytes, served.width, served.height) : await decodeJpeg(served);
    const { damaged, draft, width, height } = served;
    return { frame: served.frame, damaged, image, ...(draft && { draft: { width, height } }) };
  }

  /** A small picture of this frame or one near it, without waiting for a decoder. */
  async preview(frame: number): Promise<Picture | null> {
    const [served] = await pictures.thumbnails(this.#player, [frame]);
    return served ? { frame: served.frame, damaged: false, image: await decodeJpeg(served) } : null;
  }
}
