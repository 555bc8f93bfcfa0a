import { useSyncExternalStore } from "react";
import type { Failure, Opened, PlayerProgress, SourceId, Span } from "../backend";
import { remembered } from "../state/store";
import { FrameTable } from "./frameTable";

export type PlayerState = {
  source: SourceId | null;
  /** The backend's handle and what it found; null until the media is open. */
  media: (Opened & { player: number }) | null;
  failure: Failure | null;
  progress: PlayerProgress | null;
  table: FrameTable;
  stream: number | null;
  /** The frame on screen, and when it starts. */
  frame: number;
  timeNs: number;
  /** The frame asked for, which is another while it is being fetched. */
  target: number;
  /** The frame can't be decoded, and a neighbour stands in. */
  damaged: boolean;
  /** A seek waits for the index to get that far. */
  awaitingIndex: boolean;
  /** Where that seek goes, if it named a time. */
  awaitedNs: number | null;
  playing: boolean;
  /** Below 0 in reverse. */
  rate: number;
  loop: boolean;
  noSoundDevice: boolean;
  /** Snapped to frames; the end is exclusive. */
  marks: Span | null;
};

export const CLOSED: PlayerState = {
  source: null,
  media: null,
  failure: null,
  progress: null,
  table: new FrameTable(),
  stream: null,
  frame: 0,
  timeNs: 0,
  target: 0,
  damaged: false,
  awaitingIndex: false,
  awaitedNs: null,
  playing: false,
  rate: 1,
  loop: false,
  noSoundDevice: false,
  marks: null,
};

type Source = { subscribe: (listener: () => void) => () => void; getState: () => PlayerState };

/** Renders again only when the selected value changes, so the selector must not make a new object. */
export function usePlayerState<T>(controller: Source, selector: (state: PlayerState) => T): T {
  return useSyncExternalStore(controller.subscribe, () => selector(controller.getState()));
}

/** How a person likes to watch, whatever the media. */
export const preferences = {
  volume: remembered("player.volume", 100),
  muted: remembered("player.muted", false),
  dropFrame: remembered("player.dropFrame", false),
  subtitles: remembered("player.subtitles", false),
  thirds: remembered("player.thirds", false),
  centre: remembered("player.centre", false),
  /** The shape of the frame to outline, or 0. */
  aspect: remembered("player.aspect", 0),
  histogram: remembered("player.histogram", false),
};
