import { createElement, type ReactNode, useSyncExternalStore } from "react";
import type { Cue, SourceId, Span } from "../../backend";
import { Store } from "../../state/store";
import { clock } from "../../text";

type PlayerState = {
  timeNs: number;
  frame: number;
  playing: boolean;
  marks: Span | null;
  stream: number | null;
};

/** The player's state and the calls that Annotate makes on it. It draws no picture. */
export class PlayerController {
  readonly #state = new Store<PlayerState>({
    timeNs: 0,
    frame: 0,
    playing: false,
    marks: null,
    stream: null,
  });
  readonly getState = this.#state.get;
  readonly subscribe = this.#state.subscribe;
  async open(_source: SourceId | null, at: { stream?: number | null; atNs?: number } = {}): Promise<void> {
    this.seekToTime(at.atNs ?? 0);
  }
  seekToTime(timeNs: number): void {
    this.#state.set({ ...this.getState(), timeNs });
  }
  setMarks(marks: Span | null): void {
    this.#state.set({ ...this.getState(), marks });
  }
  playSpan(span?: Span): void {
    this.seekToTime(span?.start_ns ?? 0);
  }
  pause(): void {}
  formatTime(ns: number): string {
    return clock(ns);
  }
}

export function usePlayerState<T>(controller: PlayerController, select: (state: PlayerState) => T): T {
  return useSyncExternalStore(controller.subscribe, () => select(controller.getState()));
}

export function Player(_props: {
  controller: PlayerController;
  cues: Cue[];
  evidence: { id: string; span: Span; active: boolean }[];
  onPickEvidence: (id: string) => void;
}): ReactNode {
  return createElement("div", { className: "pane", style: { background: "var(--stage)" } });
}
