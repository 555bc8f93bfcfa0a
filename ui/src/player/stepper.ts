/**
 * The paused picture. It holds the frames on either side, so that a step is only a draw.
 * Those are JPEGs, which reach the page several times sooner. Once the viewer rests, the frame on screen is
 * fetched again without loss. After a jump they are drafts from the proxy, until the decoder has got there.
 */

import type { FrameFormat } from "../backend";
import type { FrameFeed } from "./frameFeed";
import { type Picture, release } from "./screen";

/** The frames to hold, by their distance in the direction of travel, most pressing first. */
const NEIGHBOURS = [0, 1, -1, 2, 3, -2, 4];
const FURTHEST = Math.max(...NEIGHBOURS);
const IN_FLIGHT = 3;
const REST_MS = 220;
/** Neighbours are fetched once the step itself has reached the screen. */
const AFTER_PAINT_MS = 18;
/** A drag shows a thumbnail only where the frame itself takes longer than this. */
const PREVIEW_AFTER_MS = 60;

/** Single steps that outrun the decoder are caught up with frame by frame, unless they get this far ahead. */
const MOST_OWED = 24;
/** Long enough for a frame to reach the screen. */
const CATCH_UP_MS = 18;

type Host = {
  frameCount: () => number;
  show: (picture: Picture, rough: boolean) => void;
  fail: (error: unknown) => void;
};

export class Stepper {
  readonly #feed: FrameFeed;
  readonly #host: Host;
  readonly #held = new Map<number, Picture>();
  readonly #fetching = new Set<number>();
  /** Drafts that are held, of frames that the decoder should have by now. */
  readonly #outdated = new Set<number>();
  /** Null while playing. */
  #target: number | null = null;
  /** Where single steps have got to, while the picture is catching up. */
  #goal: number | null = null;
  #catchUpTimer = 0;
  #shown: Picture | null = null;
  #direction = 1;
  #movedAt = 0;
  #previewing = false;
  #previewTimer = 0;
  #timer = 0;
  /** Rises when held frames are dropped, so that answers on their way are dropped too. */
  #generation = 0;

  constructor(feed: FrameFeed, host: Host) {
    this.#feed = feed;
    this.#host = host;
  }

  /** `scrubbing` shows a thumbnail while the frame itself is on its way. */
  go(frame: number, scrubbing = false): void {
    const target = this.#target;
    const behind = target !== null && (this.#goal !== null || this.#shown?.frame !== target);
    const owed = target === null ? 0 : (frame - target) * this.#direction;
    const onward = frame - (this.#goal ?? target ?? frame) === this.#direction;
    if (behind && onward && !scrubbing && owed <= MOST_OWED) {
      this.#goal = frame;
      return;
    }
    this.#goal = null;
    this.#move(frame, scrubbing);
  }

  /** Fetches a far frame's draft, if it has one, and leaves the decoder where it is. */
  expect(frame: number): void {
    if (!this.#held.has(frame)) void this.#fetch(frame);
  }

  #move(frame: number, scrubbing: boolean): void {
    clearTimeout(this.#catchUpTimer);
    const step = frame - (this.#target ?? frame);
    // After a jump, nobody knows which way the viewer will go.
    if (step !== 0) this.#direction = step < 0 && step >= -10 ? -1 : 1;

    this.#movedAt = performance.now();
    this.#target = frame;
    this.#feed.lookAt(frame, this.#direction < 0 ? "backwards" : "resting");

    const held = this.#held.get(frame);
    if (held) this.#show(held);
    else if (scrubbing) this.#previewTimer ||= window.setTimeout(() => this.#preview(), PREVIEW_AFTER_MS);
    for (const [number, picture] of this.#held) {
      if (Math.abs(number - frame) > FURTHEST) {
        release(picture);
        this.#held.delete(number);
        this.#outdated.delete(number);
      }
    }
    if (held) this.#fillIn(this.#goal === null ? AFTER_PAINT_MS : 0);
    else {
      void this.#fetch(frame);
      if (this.#goal !== null) this.#fill();
    }
  }

  /** Lets go of everything, until the next `go`. */
  stop(): void {
    clearTimeout(this.#timer);
    clearTimeout(this.#catchUpTimer);
    this.#cancelPreview();
    this.#generation++;
    this.#held.forEach(release);
    this.#held.clear();
    this.#fetching.clear();
    this.#outdated.clear();
    this.#target = this.#goal = this.#shown = null;
  }

  #show(picture: Picture): void {
    this.#cancelPreview();
    this.#shown = picture;
    this.#host.show(picture, false);
    if (this.#goal === null || picture.frame !== this.#target) return;
    clearTimeout(this.#catchUpTimer);
    this.#catchUpTimer = window.setTimeout(() => {
      const next = picture.frame + this.#direction;
      if (next === this.#goal) this.#goal = null;
      this.#move(next, false);
    }, CATCH_UP_MS);
  }

  #fillIn(delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#fill(), delayMs);
  }

  /** The most pressing first. A few travel at once, since a round trip can take longer than a key repeat. */
  #fill(): void {
    const target = this.#target;
    if (target === null || this.#fetching.size >= IN_FLIGHT) return;
    const wanted = NEIGHBOURS.map((offset) => target + offset * this.#direction)
      .filter((frame) => frame >= 0 && frame < this.#host.frameCount())
      .find((frame) => (!this.#held.has(frame) || this.#outdated.has(frame)) && !this.#fetching.has(frame));
    const restsIn = this.#movedAt + REST_MS - performance.now();
    const rough = this.#held.get(target)?.image instanceof ImageBitmap;
    if (
      rough &&
      restsIn <= 0 &&
      this.#goal === null &&
      this.#fetching.size === 0 &&
      wanted !== target + this.#direction
    )
      void this.#fetch(target, "rgba");
    else if (wanted !== undefined) {
      void this.#fetch(wanted);
      if (this.#direction < 0 || this.#goal !== null) this.#fill();
    } else if (rough && restsIn > 0) this.#fillIn(restsIn + 1);
  }

  async #fetch(frame: number, format: FrameFormat = "jpeg"): Promise<void> {
    if (this.#fetching.has(frame)) return;
    const [generation, movedAt] = [this.#generation, this.#movedAt];
    this.#fetching.add(frame);
    this.#outdated.delete(frame);
    let picture: Picture | null;
    try {
      picture = await this.#feed.fetch(frame, format);
    } catch (error) {
      if (generation !== this.#generation) return;
      this.#fetching.delete(frame);
      if (frame === this.#target) this.#host.fail(error);
      return;
    }
    if (generation !== this.#generation || this.#target === null) {
      if (picture) release(picture);
      return;
    }
    this.#fetching.delete(frame);
    if (picture) this.#accept(picture, this.#target);
    // With the focus unmoved, a frame that wasn't promised won't be on a second try either.
    else if (movedAt === this.#movedAt) return;
    if (!this.#held.has(this.#target)) void this.#fetch(this.#target);
    else this.#fillIn(frame === this.#target && this.#goal === null ? AFTER_PAINT_MS : 0);
  }

  #accept(picture: Picture, target: number): void {
    const older = this.#held.get(picture.frame);
    if (older) release(older);
    this.#held.set(picture.frame, picture);
    if (picture.image instanceof ImageData)
      for (const { frame, draft } of this.#held.values()) if (draft) this.#outdated.add(frame);
    // When the keys outrun the decoder, a frame on the way is better than a frozen picture.
    const distance = (other: Picture | null): number => (other ? Math.abs(other.frame - target) : Infinity);
    if (picture.frame === target || (!this.#held.has(target) && distance(picture) < distance(this.#shown)))
      this.#show(picture);
  }

  #cancelPreview(): void {
    clearTimeout(this.#previewTimer);
    this.#previewTimer = 0;
  }

  async #preview(): Promise<void> {
    this.#cancelPreview();
    const [asked, generation] = [this.#target, this.#generation];
    if (this.#previewing || asked === null) return;
    this.#previewing = true;
    const picture = await this.#feed.preview(asked).catch(() => null);
    this.#previewing = false;
    const target = generation === this.#generation ? this.#target : null;
    const waiting = target !== null && !this.#held.has(target);
    if (
      waiting &&
      picture &&
      (this.#shown === null || Math.abs(picture.frame - target) < Math.abs(this.#shown.frame - target))
    ) {
      this.#shown = picture;
      this.#host.show(picture, true);
    }
    if (picture) release(picture);
    if (waiting && target !== asked) void this.#preview();
  }
}
