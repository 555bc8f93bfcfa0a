/** A frame of each shot for the contact sheet, fetched only while its card is on screen. */

import { useEffect, useMemo } from "react";
import { decodeJpeg, pictures, type ServedFrame, type Span } from "../../backend";
import { type PlayerController, usePlayerState } from "../../player";
import type { FrameTable } from "../../player/frameTable";

const SIZE = { width: 320, height: 180 };
/** A decoder is started for each batch, and nothing of it shows until it is whole. */
const BATCH = 4;
/** As JPEGs, about 20 MB. */
const MOST_KEPT = 1500;

type Wish = { first: number; last: number; middle: number; draw: (image: ImageBitmap) => void };

export class Posters {
  readonly #player: number;
  readonly #table: FrameTable;
  readonly #wishes = new Set<Wish>();
  /** By the shot's middle frame, the oldest first. */
  readonly #kept = new Map<number, ServedFrame>();
  #isFetching = false;

  constructor(player: number, table: FrameTable) {
    this.#player = player;
    this.#table = table;
  }

  /** Gives the way to take the wish back. */
  want(span: Span, draw: Wish["draw"]): () => void {
    const [first, last] = this.#table.framesOf(span);
    const wish = { first, last, middle: (first + last) >> 1, draw };
    const kept = this.#kept.get(wish.middle);
    if (kept) void this.#grant(wish, kept);
    else this.#wishes.add(wish);
    queueMicrotask(() => void this.#fetch());
    return () => this.#wishes.delete(wish);
  }

  close(): void {
    this.#wishes.clear();
  }

  async #grant(wish: Wish, jpeg: ServedFrame | undefined): Promise<void> {
    this.#wishes.delete(wish);
    const image = jpeg && (await decodeJpeg(jpeg).catch(() => null));
    if (!jpeg || !image) return;
    this.#kept.set(wish.middle, jpeg);
    if (this.#kept.size > MOST_KEPT) this.#kept.delete(this.#kept.keys().next().value ?? 0);
    wish.draw(image);
    image.close();
  }

  /** The timeline's thumbnails cost nothing, but one serves only if it is from inside the shot. */
  async #fetch(): Promise<void> {
    if (this.#isFetching) return;
    this.#isFetching = true;
    const middles = (wishes: Wish[]): number[] => wishes.map(({ middle }) => middle);
    while (this.#wishes.size > 0) {
      const wishes = [...this.#wishes];
      const near = await pictures.thumbnails(this.#player, middles(wishes)).catch(() => []);
      for (const [at, wish] of wishes.entries()) {
        const jpeg = near[at];
        if (jpeg && Math.abs(jpeg.frame - wish.middle) <= (wish.last - wish.first) / 4)
          await this.#grant(wish, jpeg);
      }
      const rest = wishes.filter((wish) => this.#wishes.has(wish)).slice(0, BATCH);
      if (rest.length === 0) continue;
      const exact = await pictures.exactFrames(this.#player, middles(rest), SIZE).catch(() => []);
      for (const [at, wish] of rest.entries()) await this.#grant(wish, exact[at]);
    }
    this.#isFetching = false;
  }
}

/** Null until the player knows all of its video's frames. */
export function usePosters(controller: PlayerController): Posters | null {
  const player = usePlayerState(controller, ({ media, progress }) =>
    progress?.indexed ? media?.player : undefined,
  );
  const table = usePlayerState(controller, (state) => state.table);
  const posters = useMemo(() => (player === undefined ? null : new Posters(player, table)), [player, table]);
  useEffect(() => () => posters?.close(), [posters]);
  return posters;
}
