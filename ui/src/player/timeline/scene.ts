/** What the timeline shows, and where. */

import type { Cue, Move, Span, VoiceSpan } from "../../backend";
import { clamp, type FrameTable } from "../frameTable";
import type { Cut } from "../shots";

export type EvidenceMark = { id: string; span: Span; active: boolean };

export type ClipMark = { index: number; span: Span; captioned: boolean };

export type LaneName = "ruler" | "film" | "shots" | "sound" | "cues" | "clips" | "evidence";
export type Lane = { name: LaneName; title: string; top: number; height: number };

/** The stretch of time across the timeline's width. */
export type View = { start: number; length: number };

export type Scene = {
  view: View;
  width: number;
  lanes: Lane[];
  table: FrameTable;
  isVideo: boolean;
  cuts: Cut[];
  /** Proposed for each shot, by its first frame. */
  moves: Map<number, Move[]>;
  /** Cuts have been looked for up to this frame. */
  surveyed: number;
  cues: Cue[];
  voices: VoiceSpan[];
  evidence: EvidenceMark[];
  clips: ClipMark[];
  marks: Span | null;
};

export const TIMELINE_HEIGHT = 148;
const GAP = 2;
/** Zoomed in all the way, a frame is this wide. */
const WIDEST_FRAME = 96;

/** The height is always the same, so that the picture keeps its size from one clip to the next. */
export function lanesFor(isVideo: boolean, hasSound: boolean, hasClips: boolean): Lane[] {
  const given = hasClips ? 16 : 0;
  const heights: [LaneName, string, number][] = [
    ["ruler", "", 20],
    ["film", "Picture", isVideo ? (hasSound ? 38 - given / 2 : 68 - given) : 0],
    ["shots", "Shots", isVideo ? 16 : 0],
    ["sound", "Sound", hasSound ? (isVideo ? 28 - given / 2 : 86 - given) : 0],
    ["cues", "Cues", 18],
    ["clips", "Clips", hasClips ? given - GAP : 0],
    ["evidence", "Evidence", 16],
  ];
  let top = 0;
  return heights
    .filter(([, , height]) => height > 0)
    .map(([name, title, height]) => {
      top += height + GAP;
      return { name, title, height, top: top - height - GAP };
    });
}

export function xOf({ view, width }: Pick<Scene, "view" | "width">, timeNs: number): number {
  return ((timeNs - view.start) / view.length) * width;
}

export function timeAt({ view, width }: Pick<Scene, "view" | "width">, x: number): number {
  return view.start + (x / width) * view.length;
}

/** A view that stays inside the file. */
export function within({ start, length }: View, duration: number): View {
  const fitted = Math.min(length, duration);
  return { start: clamp(start, 0, duration - fitted), length: fitted };
}

/** The time `about` stays where it is on screen. */
export function zoomed({ view, width, table }: Scene, factor: number, about: number): View {
  const shortest = (table.end / Math.max(1, table.count)) * (width / WIDEST_FRAME);
  const length = Math.max(view.length / factor, Math.min(shortest, view.length));
  return { start: about - ((about - view.start) * length) / view.length, length };
}
