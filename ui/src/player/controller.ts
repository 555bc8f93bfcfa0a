/** One player's state and everything that can be done to it. It lives outside React, so a step is only a draw. */

import { asFailure, backend, type Opened, pictures, type Size, type SourceId, type Span } from "../backend";
import { notifyFailure } from "../state/notices";
import { Store } from "../state/store";
import { FrameFeed } from "./frameFeed";
import { clamp, FrameTable } from "./frameTable";
import { Playback } from "./playback";
import { type Picture, Screen } from "./screen";
import { CLOSED, type PlayerState, preferences } from "./state";
import { Stepper } from "./stepper";
import { formatClock, formatTimecode, type Place } from "./timecode";

export const SPEEDS = [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4];
const POLL_MS = { indexing: 150, surveying: 600, playing: 1500 };

export class PlayerController {
  readonly screen = new Screen();
  readonly #store = new Store(CLOSED);
  readonly subscribe = this.#store.subscribe;
  readonly getState = this.#store.get;
  #room: Size | null = null;
  #speed = 1;
  #hasSound = false;
  #silent = false;
  #feed: FrameFeed | null = null;
  #stepper: Stepper | null = null;
  #playback: Playback | null = null;
  /** The frames being played, where that isn't the whole file. */
  #range: [number, number] | null = null;
  /** What to do once the index covers the place. Only the latest wish counts. */
  #deferred: { place: Place; act: () => void } | null = null;
  /** Rises with every opening, so that answers about earlier media are dropped. */
  #opening = 0;
  readonly #openPlayer: typeof backend.openPlayer;

  /** Give `openPlayer` to watch something that is made from a source, rather than the source itself. */
  constructor(openPlayer = backend.openPlayer) {
    this.#openPlayer = openPlayer;
  }

  get showsSource(): boolean {
    return this.#openPlayer === backend.openPlayer;
  }

  /** While silent, the media is played and shown as if it had no sound. */
  setSilent(silent: boolean): void {
    const { media } = this.getState();
    this.#silent = silent;
    if (media) this.#set({ media: { ...media, has_sound: this.#hasSound && !silent } });
    this.applyVolume();
  }

  /**
   * A `stream` of null is the default one. Opening what is open already only seeks.
   * It never rejects: a failure shows in place of the picture.
   */
  async open(
    source: SourceId | null,
    { stream, atNs }: { stream?: number | null; atNs?: number } = {},
  ): Promise<void> {
    const before = this.getState();
    if (
      source === before.source &&
      before.failure === null &&
      (stream === undefined || this.#showsStream(stream))
    ) {
      if (atNs !== undefined) this.seekToTime(atNs);
      return;
    }
    const opening = ++this.#opening;
    this.#close();
    this.#store.set({
      ...CLOSED,
      source,
      stream: stream ?? null,
      loop: before.loop,
      rate: this.#speed,
      marks: source === before.source ? before.marks : null,
    });
    if (source === null) return;
    this.seekToTime(atNs ?? 0);
    try {
      const [player, opened] = await this.#openPlayer(source, stream ?? null);
      if (opening !== this.#opening) return void backend.closePlayer(player);
      await this.#follow({ ...opened, player }, opening);
    } catch (error) {
      if (opening === this.#opening) this.#set({ failure: asFailure(error) });
    }
  }

  /** The view says how much room the picture has, in device pixels, or null when it goes. */
  setRoom(room: Size | null): void {
    const hadNone = this.#room === null;
    this.#room = room;
    if (room === null) this.pause();
    else if (this.#feed) this.#feed.room = room;
    const { playing, target, rate } = this.getState();
    // Playing that began before the view was there has no pictures.
    if (playing && hadNone) this.#startPlaying(target, rate);
    this.redraw();
  }

  redraw(): void {
    this.#stepper?.stop();
    const { playing, target, media } = this.getState();
    if (media && !playing && this.#deferred === null) this.#rest(target);
  }

  seekToTime(timeNs: number): void {
    this.goTo({ timeNs });
  }

  /** Playing goes on from there. */
  goTo(place: Place): void {
    this.#whenIndexed(place, () => {
      const { table, playing, rate } = this.getState();
      const frame = this.#frameOf(place);
      this.#stopPlaying();
      this.#set({ target: clamp(frame, 0, table.count - 1) });
      if (playing) this.play(rate);
      else this.#rest(frame);
    });
  }

  /** Gets the picture ready, in case `goTo` follows. */
  expect(place: Place): void {
    const { table, playing } = this.getState();
    const frame = this.#frameOf(place);
    if (!playing && frame >= 0 && frame < table.count) this.#stepper?.expect(frame);
  }

  /** For a drag: pauses, and shows something near at once. */
  scrub(frame: number): void {
    if (frame === this.getState().target && !this.getState().playing) return;
    this.#deferred = null;
    this.#rest(frame, true);
  }

  step(frames: number): void {
    if (this.getState().media === null) return;
    this.#deferred = null;
    this.#rest(this.getState().target + frames);
  }

  play(rate = this.#speed): void {
    const { table, target, marks, loop, progress } = this.getState();
    const marked = marks && loop ? table.framesOf(marks) : null;
    this.#range = marked && target >= marked[0] && target <= marked[1] ? marked : null;
    const [first, last] = this.#range ?? [0, progress?.indexed ? table.count - 1 : Infinity];
    const from = rate > 0 ? (target >= last ? first : target) : target <= first && loop ? last : target;
    this.#startPlaying(Math.min(from, table.count - 1), rate);
  }

  playSpan(span: Span | null = this.getState().marks): void {
    if (span === null) return;
    this.#whenIndexed({ timeNs: span.end_ns }, () => {
      this.#range = this.getState().table.framesOf(span);
      this.#startPlaying(this.#range[0], this.#speed);
    });
  }

  pause(): void {
    if (this.getState().playing) this.#rest(this.getState().target);
  }

  togglePlay(): void {
    if (this.getState().playing) this.pause();
    else this.play();
  }

  /** J and L: play that way, and faster each time. */
  shuttle(direction: 1 | -1): void {
    const { playing, rate } = this.getState();
    const speed =
      playing && Math.sign(rate) === direction ? ([1, 2].find((speed) => speed > Math.abs(rate)) ?? 4) : 1;
    this.play(direction * speed);
  }

  setSpeed(speed: number): void {
    this.#speed = speed;
    const { playing, rate, target } = this.getState();
    if (playing) this.#startPlaying(target, Math.sign(rate) * speed);
    else this.#set({ rate: speed });
  }

  setLoop(loop: boolean): void {
    this.#set({ loop });
    const { playing, rate } = this.getState();
    if (playing && loop && this.#range === null) this.play(rate);
  }

  applyVolume(): void {
    const { media } = this.getState();
    const percent = preferences.muted.get() ? 0 : clamp(Math.round(preferences.volume.get()), 0, 100);
    if (media?.has_sound) backend.setVolume(media.player, percent).catch(() => {});
  }

  /** Snapped to whole frames, as soon as the index has them. */
  setMarks(span: Span | null): void {
    const { table, marks } = this.getState();
    const snapped =
      span && table.count > 0 && this.#covers({ timeNs: span.end_ns })
        ? table.spanOf(...table.framesOf(span))
        : span;
    if (snapped?.start_ns !== marks?.start_ns || snapped?.end_ns !== marks?.end_ns)
      this.#set({ marks: snapped });
  }

  /** The other mark stays if it can, and otherwise goes to that end of the file. */
  mark(edge: "in" | "out"): void {
    const { table, marks, target } = this.getState();
    const [first, last] = marks ? table.framesOf(marks) : [0, table.count - 1];
    if (edge === "in") this.setMarks(table.spanOf(target, last >= target ? last : table.count - 1));
    else this.setMarks(table.spanOf(first <= target ? first : 0, target));
  }

  /** The timecode of the frame at that time; for sound, or with nothing open, the time itself. */
  formatTime(timeNs: number): string {
    const { table, media } = this.getState();
    if (media?.kind !== "video" || timeNs > table.end) return formatClock(timeNs);
    const frame = timeNs === table.end ? table.count : table.frameNamedBy(timeNs);
    return formatTimecode(table, frame, preferences.dropFrame.get());
  }

  #set(change: Partial<PlayerState>): void {
    this.#store.set({ ...this.getState(), ...change });
  }

  #showsStream(wanted: number | null): boolean {
    const { stream, media } = this.getState();
    return stream === (wanted ?? media?.default_stream ?? null);
  }

  #close(): void {
    const { media } = this.getState();
    this.#stopPlaying();
    this.#stepper?.stop();
    this.#feed = this.#stepper = this.#deferred = this.#range = null;
    this.screen.clear();
    if (media) void backend.closePlayer(media.player);
  }

  /** Takes in what the backend has learnt, and asks again for as long as it is learning. */
  async #follow(media: Opened & { player: number }, opening: number): Promise<void> {
    let { table } = this.getState();
    const progress = await backend.playerProgress(media.player);
    if (media.kind === "still") table = new FrameTable([0, 0]);
    else if (media.kind === "audio" && table.end !== progress.duration_ns)
      table = FrameTable.forSound(progress.duration_ns);
    else if (progress.frames > table.count)
      table = table.extended(await pictures.boundaries(media.player, table.count));
    const isNew = this.getState().media?.player !== media.player;
    if (opening !== this.#opening) return void backend.closePlayer(media.player);

    this.#hasSound = media.has_sound;
    this.#set({
      media: this.#silent ? { ...media, has_sound: false } : media,
      stream: media.stream,
      progress,
      table,
    });
    if (isNew) this.applyVolume();
    if (media.kind !== "still") this.setMarks(this.getState().marks);
    if (this.#deferred) this.#whenIndexed(this.#deferred.place, this.#deferred.act);
    if (progress.problem) notifyFailure(progress.problem);
    if (!progress.working) return;
    const again = (): unknown => opening === this.#opening && this.#follow(media, opening).catch(() => {});
    setTimeout(
      again,
      !progress.indexed ? POLL_MS.indexing : this.getState().playing ? POLL_MS.playing : POLL_MS.surveying,
    );
  }

  #frameOf(place: Place): number {
    return "frame" in place ? place.frame : this.getState().table.frameNamedBy(place.timeNs);
  }

  #covers(place: Place): boolean {
    const { table, progress } = this.getState();
    if (progress === null) return false;
    return progress.indexed || ("frame" in place ? place.frame < table.count : place.timeNs < table.end);
  }

  #whenIndexed(place: Place, act: () => void): void {
    const covered = this.#covers(place);
    this.#deferred = covered ? null : { place, act };
    if (covered) act();
    const awaitedNs = !covered && "timeNs" in place ? place.timeNs : null;
    if (!covered || this.getState().awaitingIndex) this.#set({ awaitingIndex: !covered, awaitedNs });
  }

  #pictureFeed(): FrameFeed | null {
    const { media } = this.getState();
    if (media === null || media.kind === "audio" || this.#room === null) return null;
    this.#feed ??= new FrameFeed(media.player, this.#room);
    return this.#feed;
  }

  #rest(wanted: number, scrubbing = false): void {
    const { table, media } = this.getState();
    const target = clamp(wanted, 0, table.count - 1);
    this.#stopPlaying();
    // A shuttle speed ends with the shuttling; one that was chosen stays.
    this.#set({ target, playing: false, awaitingIndex: false, rate: this.#speed });
    const feed = this.#pictureFeed();
    if (feed === null) {
      if (media) this.#show(target, null);
      return;
    }
    this.#stepper ??= new Stepper(feed, {
      frameCount: () => this.getState().table.count,
      show: (picture, rough) => this.#show(picture.frame, picture, rough),
      fail: notifyFailure,
    });
    this.#stepper.go(target, scrubbing);
  }

  #show(frame: number, picture: Picture | null, rough = false): void {
    const { table, playing, target } = this.getState();
    if (picture) this.screen.draw(picture, rough);
    this.#set({
      frame,
      timeNs: table.timeOf(frame),
      damaged: picture?.damaged ?? false,
      target: playing ? frame : target,
    });
  }

  #startPlaying(from: number, rate: number): void {
    const { media } = this.getState();
    if (media === null || media.kind === "still") return;
    this.#stopPlaying();
    this.#stepper?.stop();
    this.#deferred = null;
    this.#set({ playing: true, rate, target: from, awaitingIndex: false });
    const [first, last] = this.#range ?? [0, Infinity];
    const until = rate > 0 ? Math.max(from, last) : Math.min(from, first);
    const run = {
      player: media.player,
      feed: this.#pictureFeed(),
      hasSound: media.has_sound,
      from,
      until,
      rate,
    };
    this.#playback = new Playback(run, {
      table: () => this.getState().table,
      isIndexed: () => this.getState().progress?.indexed ?? false,
      show: (frame, picture) => this.#show(frame, picture),
      ended: () => {
        const { loop, table } = this.getState();
        if (loop) this.#startPlaying(rate > 0 ? first : Math.min(last, table.count - 1), rate);
        else this.pause();
      },
      noSoundDevice: () => this.#set({ noSoundDevice: true }),
      soundFailed: notifyFailure,
      fail: (error) => {
        this.pause();
        notifyFailure(error);
      },
    });
  }

  #stopPlaying(): void {
    this.#playback?.stop();
    this.#playback = null;
  }
}
