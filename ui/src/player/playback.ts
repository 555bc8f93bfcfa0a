/**
 * One run of playing, from a frame at a rate. The page's clock says which frame is due. While sound plays,
 * that clock is pulled to what is being heard.
 */

import { backend } from "../backend";
import type { FrameFeed } from "./frameFeed";
import { type FrameTable, MS } from "./frameTable";
import { type Picture, release } from "./screen";

const QUEUE = 6;
/** No screen shows frames faster than this. */
const SHORTEST_SHOWING_MS = 15;
/** A frame is skipped only once its successor is this late. With nothing to hear, lateness matters less. */
const LATE_MS = { heard: 20, silent: 200 };
/** Catching up, a frame still gets this share of its time, or the screen would miss it. */
const LEAST_SHARE = 0.6;
const SYNC_EVERY_MS = 250;
/** From a draw to the screen: the web view's next paint, and the copy to the window. Frames are drawn this early. */
const TO_SCREEN_MS = 25;
/** How often the playhead moves when there is no picture. */
const SOUND_TICK_MS = 33;

export type Run = {
  player: number;
  /** Null for a sound file. */
  feed: FrameFeed | null;
  hasSound: boolean;
  from: number;
  /** The frame to stop on; Infinity for the last of the file. */
  until: number;
  rate: number;
};

type Host = {
  table: () => FrameTable;
  isIndexed: () => boolean;
  show: (frame: number, picture: Picture | null) => void;
  ended: () => void;
  noSoundDevice: () => void;
  /** Playing goes on without sound. */
  soundFailed: (error: unknown) => void;
  fail: (error: unknown) => void;
};

let lastSoundCommand: Promise<unknown> = Promise.resolve();

/** Commands run on several threads, and a pause must not overtake its play. */
function inOrder<T>(command: () => Promise<T>): Promise<T> {
  const result = lastSoundCommand.then(command);
  lastSoundCommand = result.catch(() => {});
  return result;
}

export class Playback {
  readonly #run: Run;
  readonly #host: Host;
  readonly #direction: number;
  readonly #queue: Picture[] = [];
  /** The page's time at which the media's time was, or would have been, 0. Null until the start. */
  #zeroMs: number | null = null;
  #requested: number;
  #shown: number | null = null;
  #shownAt = 0;
  #heard = false;
  #pumping = false;
  #stopped = false;
  #timer = 0;
  #syncTimer = 0;

  constructor(run: Run, host: Host) {
    this.#run = run;
    this.#host = host;
    this.#direction = Math.sign(run.rate);
    this.#requested = run.from - this.#direction;
    this.#start().catch((error: unknown) => this.#fail(error));
  }

  stop(): void {
    if (this.#stopped) return;
    this.#stopped = true;
    clearTimeout(this.#timer);
    clearTimeout(this.#syncTimer);
    this.#queue.splice(0).forEach(release);
    if (this.#sounds) inOrder(() => backend.pauseSound(this.#run.player)).catch(() => {});
  }

  get #sounds(): boolean {
    return this.#run.hasSound && this.#direction > 0;
  }

  get #last(): number {
    return Math.min(this.#run.until, this.#host.table().count - 1);
  }

  async #start(): Promise<void> {
    const { player, from, until, rate, feed } = this.#run;
    const table = this.#host.table();
    // The clock waits for the first picture, which may take a seek.
    if (feed) await this.#fetchNext(feed);
    void this.#pump();
    let heard = false;
    if (this.#sounds && !this.#stopped) {
      const end = until < table.count ? table.timeOf(until + 1) : null;
      try {
        heard = await inOrder(() =>
          backend.playSound(player, table.timeOf(from), end, Math.round(rate * 100)),
        );
        if (!heard && !this.#stopped) this.#host.noSoundDevice();
      } catch (error) {
        if (!this.#stopped) this.#host.soundFailed(error);
      }
    }
    if (this.#stopped) return;
    this.#zeroMs = performance.now() - this.#entersAt(from) / MS / rate;
    this.#heard = heard;
    if (heard) void this.#followSound();
    this.#tick();
  }

  /** In reverse a frame comes on screen at its end. */
  #entersAt(frame: number): number {
    return this.#host.table().timeOf(this.#direction > 0 ? frame : frame + 1);
  }

  #msUntil(frame: number): number {
    return (this.#zeroMs ?? 0) + this.#entersAt(frame) / MS / this.#run.rate - performance.now();
  }

  /** The frame on the clock, and never one beyond the run. */
  #due(agoMs = 0): number {
    if (this.#zeroMs === null) return this.#run.from;
    return this.#within(
      this.#host.table().frameAt((performance.now() - agoMs - this.#zeroMs) * this.#run.rate * MS),
    );
  }

  #within(frame: number): number {
    const { from } = this.#run;
    return this.#direction > 0
      ? Math.max(from, Math.min(frame, this.#last))
      : Math.min(from, Math.max(frame, this.#last));
  }

  async #followSound(): Promise<void> {
    const asked = performance.now();
    const position = await backend.soundPosition(this.#run.player).catch(() => null);
    const answered = performance.now();
    if (this.#stopped || this.#zeroMs === null) return;
    // A slow answer says little about when it was true.
    if (position !== null && answered - asked < 30) {
      const error = (asked + answered) / 2 - TO_SCREEN_MS - position / MS / this.#run.rate - this.#zeroMs;
      this.#zeroMs += Math.abs(error) > 25 ? error : error / 3;
      this.#tick();
    }
    const starting = this.#msUntil(this.#run.from) > -500;
    this.#syncTimer = window.setTimeout(() => this.#followSound(), starting ? 50 : SYNC_EVERY_MS);
  }

  async #pump(): Promise<void> {
    const { feed } = this.#run;
    if (feed === null || this.#pumping) return;
    this.#pumping = true;
    try {
      while (!this.#stopped && this.#queue.length < QUEUE && this.#requested !== this.#last) {
        await this.#fetchNext(feed);
        if (this.#queue.length === 1) this.#tick();
      }
    } catch (error) {
      this.#fail(error);
    }
    this.#pumping = false;
  }

  async #fetchNext(feed: FrameFeed): Promise<void> {
    const [table, direction, previous] = [this.#host.table(), this.#direction, this.#requested];
    let next = previous + direction;
    if (next !== this.#run.from) {
      const soonest = table.frameAt(this.#entersAt(previous) + SHORTEST_SHOWING_MS * MS * this.#run.rate);
      // Behind the clock, the frames that are already past are not worth fetching.
      next = this.#within(
        direction *
          Math.max(
            direction * next,
            direction * soonest,
            direction * this.#due(this.#heard ? 0 : LATE_MS.silent),
          ),
      );
    }
    this.#requested = next;
    feed.lookAt(next, direction > 0 ? "playing" : "backwards");
    const picture = await feed.fetch(next, "jpeg");
    if (picture === null) this.#requested = next - direction;
    else if (this.#stopped) release(picture);
    else this.#queue.push(picture);
  }

  #tick(): void {
    clearTimeout(this.#timer);
    if (this.#stopped || this.#zeroMs === null) return;
    const waitMs = this.#run.feed ? this.#present() : this.#advance();
    if (this.#shown === this.#last && this.#msUntil(this.#last + this.#direction) <= 1) {
      if (this.#direction < 0 || this.#last === this.#run.until || this.#host.isIndexed()) {
        this.#host.ended();
        return;
      }
    }
    this.#timer = window.setTimeout(() => this.#tick(), waitMs);
    void this.#pump();
  }

  /** Shows what is due, and gives the time until there is more to do. */
  #present(): number {
    const queue = this.#queue;
    const lateMs = this.#heard ? LATE_MS.heard : LATE_MS.silent;
    const shown = this.#shown ?? this.#run.from;
    const ownMs = this.#msUntil(shown + this.#direction) - this.#msUntil(shown);
    const heldMs = this.#shownAt + LEAST_SHARE * ownMs - performance.now();
    if (heldMs > 1) return heldMs;
    while (queue[1] && this.#msUntil(queue[1].frame) < -lateMs) queue.splice(0, 1).forEach(release);
    const picture = queue[0] && this.#msUntil(queue[0].frame) <= 2 ? queue.shift() : undefined;
    if (picture) {
      this.#shown = picture.frame;
      this.#shownAt = performance.now();
      this.#host.show(picture.frame, picture);
      release(picture);
    }
    const next = queue[0]?.frame ?? (this.#shown ?? this.#run.from) + this.#direction;
    return Math.max(this.#msUntil(next), picture || !queue[0] ? SHORTEST_SHOWING_MS - 3 : 0);
  }

  #advance(): number {
    this.#shown = this.#due();
    this.#host.show(this.#shown, null);
    return SOUND_TICK_MS;
  }

  #fail(error: unknown): void {
    if (!this.#stopped) this.#host.fail(error);
  }
}
