/** A player, and where in the source what it shows begins. Comments go by the source's time. */

import { useSyncExternalStore } from "react";
import { backend, type ItemId, type Span } from "../../../backend";
import { PlayerController } from "../../../player";
import { Errands } from "../../../state/jobs";

export class Footage {
  readonly player: PlayerController;
  readonly #cutting = new Errands();
  /** Known by the time that the player has media. */
  #startNs = 0;

  /** With no `clip`, it shows the source itself. */
  constructor(clip?: { item: ItemId; earlier: boolean; afterMs?: number }) {
    this.player = new PlayerController(
      clip &&
        (async () => {
          if (clip.afterMs) await new Promise((done) => setTimeout(done, clip.afterMs));
          if (this.player.getState().source === null)
            throw new Error("It was closed before its clip was cut.");
          const [opened, startNs] = await this.#cutting.run((job) =>
            backend.openReviewPlayer(job, clip.item, clip.earlier),
          );
          this.#startNs = startNs;
          return opened;
        }),
    );
  }

  close(): void {
    this.#cutting.cancel();
    void this.player.open(null);
  }

  /** The middle of the frame, which no rounding in a clip's times can move to a neighbour. */
  momentOf(frame: number): number {
    const { start_ns, end_ns } = this.player.getState().table.spanOf(frame, frame);
    return this.#startNs + Math.floor((start_ns + end_ns) / 2);
  }

  /** Null for a moment that it does not show. */
  frameAt(momentNs: number): number | null {
    const { table, media } = this.player.getState();
    if (media?.kind === "still") return 0;
    const own = momentNs - this.#startNs;
    return own >= 0 && own < table.end ? table.frameNamedBy(own) : null;
  }

  /** In the player's own time; null if it shows neither end. */
  spanOf(firstNs: number, lastNs: number): Span | null {
    const [first, last, { table }] = [this.frameAt(firstNs), this.frameAt(lastNs), this.player.getState()];
    return first === null && last === null ? null : table.spanOf(first ?? 0, last ?? table.count - 1);
  }

  /** Waits for the index, if that has not come so far. */
  show(momentNs: number): void {
    this.player.pause();
    this.player.seekToTime(Math.max(0, momentNs - this.#startNs));
  }
}

const NEVER = () => () => {};

/** As `usePlayerState`, for an item that may have no media. */
export function useFollowing<T>(footage: Footage | null, read: () => T): T {
  return useSyncExternalStore(footage?.player.subscribe ?? NEVER, read);
}
