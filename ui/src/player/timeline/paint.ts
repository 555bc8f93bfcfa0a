/** Draws the lanes. The playhead is an element of its own, so playing redraws nothing here. */

import type { Span } from "../../backend";
import { SECOND } from "../frameTable";
import { type Cut, cutsUpTo } from "../shots";
import { formatLength } from "../timecode";
import { type Lane, type LaneName, type Scene, TIMELINE_HEIGHT, timeAt, xOf } from "./scene";
import type { Supplies } from "./supplies";

type Pen = CanvasRenderingContext2D;
export type Extras = { supplies: Supplies; aspect: number; soundReadTo: number };
type Painter = (pen: Pen, scene: Scene, lane: Lane, extras: Extras) => void;

/** The timeline is always dark, like the stage above it. */
const INK = {
  ground: "#1b1b1b",
  lane: "#222222",
  block: "#383838",
  blockAlternate: "#303030",
  filled: "#484848",
  tick: "#5a5a5a",
  text: "#c8c8c8",
  faint: "#989898",
  wave: "#8c8c8c",
  accent: "#f0a93b",
  evidence: "#6b5330",
  marked: "#f0a93b24",
  narrator: "#bb9cf5",
  work: "#5cc2b3",
  unsure: "#f58c80",
};

const TICK_SECONDS = [
  0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200,
];

export function paint(pen: Pen, scene: Scene, extras: Extras): void {
  pen.fillStyle = INK.ground;
  pen.fillRect(0, 0, scene.width, TIMELINE_HEIGHT);
  pen.font = '10.5px "Inter Variable", sans-serif';
  pen.textBaseline = "middle";
  for (const lane of scene.lanes) {
    pen.fillStyle = lane.name === "ruler" ? INK.ground : INK.lane;
    pen.fillRect(0, lane.top, scene.width, lane.height);
    PAINTERS[lane.name](pen, scene, lane, extras);
  }
  if (scene.marks) paintMarks(pen, scene, scene.marks);
}

const frameWidth = ({ table, view, width }: Scene): number => (table.end / table.count / view.length) * width;

function visibleFrames(scene: Scene): [number, number] {
  return [scene.table.frameAt(scene.view.start), scene.table.frameAt(timeAt(scene, scene.width))];
}

const ruler: Painter = (pen, scene, { height }) => {
  const tick = (time: number, length: number, label?: string): void => {
    const x = Math.round(xOf(scene, time));
    pen.fillStyle = INK.tick;
    pen.fillRect(x, height - length, 1, length);
    pen.fillStyle = INK.faint;
    if (label) pen.fillText(label, x + 4, 9);
  };
  if (scene.isVideo && frameWidth(scene) >= 6) {
    const every = [1, 2, 5, 10].find((frames) => frames * frameWidth(scene) >= 56) ?? 10;
    const [first, last] = visibleFrames(scene);
    for (let frame = first; frame <= last; frame++) {
      if (frame % every === 0) tick(scene.table.timeOf(frame), 14, String(frame));
      else tick(scene.table.timeOf(frame), 4);
    }
    return;
  }
  const seconds =
    TICK_SECONDS.find((step) => ((step * SECOND) / scene.view.length) * scene.width >= 72) ?? 21600;
  const minor = (seconds * SECOND) / 5;
  for (
    let step = Math.floor(scene.view.start / minor / 5) * 5;
    step * minor < timeAt(scene, scene.width);
    step++
  ) {
    if (step % 5 === 0) tick(step * minor, 14, clockLabel((step / 5) * seconds, seconds));
    else tick(step * minor, 4);
  }
};

function clockLabel(seconds: number, step: number): string {
  const decimals = step >= 1 ? 0 : step >= 0.1 ? 1 : 2;
  const whole = Math.floor(seconds + 1e-6);
  const minutes = String(Math.floor(whole / 60) % 60);
  const rest = (seconds - whole + (whole % 60) + 1e-6)
    .toFixed(decimals)
    .padStart(decimals > 0 ? decimals + 3 : 2, "0");
  return whole >= 3600
    ? `${Math.floor(whole / 3600)}:${minutes.padStart(2, "0")}:${rest}`
    : `${minutes}:${rest}`;
}

const film: Painter = (pen, scene, { top, height }, { supplies, aspect }) => {
  const { table, view } = scene;
  const tileWidth = Math.max(24, Math.min(height * aspect, 160));
  const tile = (from: number, to: number, frame: number): void => {
    const thumbnail = supplies.thumbnail(frame);
    if (!thumbnail) return;
    const [left, right] = [Math.round(xOf(scene, from)), Math.round(xOf(scene, to)) - 1];
    const { image } = thumbnail;
    const scale = Math.max((right - left) / image.width, height / image.height);
    const [cropWidth, cropHeight] = [(right - left) / scale, height / scale];
    // A picture from outside the tile's own stretch is only a stand-in.
    const own =
      thumbnail.frame === frame ||
      (table.timeOf(thumbnail.frame) >= from && table.timeOf(thumbnail.frame) < to);
    pen.globalAlpha = own ? 1 : 0.35;
    pen.drawImage(
      image,
      (image.width - cropWidth) / 2,
      (image.height - cropHeight) / 2,
      cropWidth,
      cropHeight,
      left,
      top,
      right - left,
      height,
    );
    pen.globalAlpha = 1;
  };
  if (frameWidth(scene) >= tileWidth / 2) {
    const [first, last] = visibleFrames(scene);
    for (let frame = first; frame <= last; frame++) tile(table.timeOf(frame), table.timeOf(frame + 1), frame);
    return;
  }
  // Tiles are fixed in time, so that panning moves them and fetches only the new ones.
  const length = (tileWidth / scene.width) * view.length;
  const end = Math.min(table.end, view.start + view.length);
  for (let at = Math.floor(view.start / length); at * length < end; at++) {
    tile(at * length, (at + 1) * length, table.frameAt((at + 0.5) * length));
  }
};

function block(pen: Pen, scene: Scene, lane: Lane, span: Span, colour: string, labels: string[] = []): void {
  const [left, right] = [
    Math.max(-2, xOf(scene, span.start_ns)),
    Math.min(scene.width + 2, xOf(scene, span.end_ns)),
  ];
  if (right < left) return;
  const [x, width] = [Math.round(left), Math.max(1, Math.round(right) - Math.round(left) - 1)];
  pen.fillStyle = colour;
  pen.fillRect(x, lane.top, width, lane.height);
  if (width < 24) return;
  const label = labels.find(
    (text, at) => (lane.name === "cues" && at === 0) || pen.measureText(text).width < width - 8,
  );
  if (label === undefined) return;
  pen.save();
  pen.beginPath();
  pen.rect(x, lane.top, width - 3, lane.height);
  pen.clip();
  pen.fillStyle = INK.text;
  pen.fillText(label, Math.max(x, 0) + 4, lane.top + lane.height / 2 + 0.5);
  pen.restore();
}

const shots: Painter = (pen, scene, lane) => {
  const { table, cuts, surveyed } = scene;
  const [firstVisible, lastVisible] = visibleFrames(scene);
  for (let shot = cutsUpTo(cuts, firstVisible); shot <= cutsUpTo(cuts, lastVisible); shot++) {
    const cut = cuts[shot - 1];
    const [first, next] = [cut?.end ?? 0, cuts[shot]?.start ?? table.count];
    // The length of a shot whose end hasn't been looked for isn't known.
    const known = next <= surveyed;
    const span = table.spanOf(
      first,
      (known || shot < cuts.length ? next : Math.max(first + 1, surveyed)) - 1,
    );
    const length = formatLength(span.end_ns - span.start_ns);
    const [frames, moves] = [`${length} · ${next - first} frames`, scene.moves.get(first)?.join(", ")];
    const withMoves = moves ? [`${frames} · ${moves}`, `${length} · ${moves}`] : [];
    const labels = known ? [...withMoves, frames, length] : [];
    if (first < next) block(pen, scene, lane, span, shot % 2 === 0 ? INK.block : INK.blockAlternate, labels);
    if (cut) paintCut(pen, scene, lane, cut);
  }
};

/** A line at each end, and across a transition the cross that editing programs draw. */
function paintCut(pen: Pen, scene: Scene, { top, height }: Lane, { start, end }: Cut): void {
  const edge = (frame: number): number => Math.round(xOf(scene, scene.table.timeOf(frame))) - 1;
  const [left, right] = [edge(start), edge(end)];
  pen.fillStyle = INK.faint;
  pen.fillRect(left, top, 1, height);
  if (left === right) return;
  pen.fillRect(right, top, 1, height);
  pen.strokeStyle = INK.faint;
  pen.beginPath();
  for (const [from, to] of [
    [left, right],
    [right, left],
  ] as const) {
    pen.moveTo(from + 0.5, top);
    pen.lineTo(to + 0.5, top + height);
  }
  pen.stroke();
}

const sound: Painter = (pen, scene, lane, extras) => {
  for (const { span, voice } of scene.voices) block(pen, scene, lane, span, `${INK[voice ?? "unsure"]}48`);
  waveform(pen, scene, lane, extras);
  for (const { span, voice } of scene.voices) underline(pen, scene, lane, span, INK[voice ?? "unsure"]);
};

function underline(pen: Pen, scene: Scene, lane: Lane, span: Span, colour: string): void {
  block(pen, scene, { ...lane, top: lane.top + lane.height - 2, height: 2 }, span, colour);
}

const waveform: Painter = (pen, scene, { top, height }, { supplies, soundReadTo }) => {
  const span = {
    start_ns: Math.round(scene.view.start),
    end_ns: Math.round(scene.view.start + scene.view.length),
  };
  const wave = supplies.wave(span, scene.width, soundReadTo);
  if (wave === null) return;
  const left = xOf(scene, wave.span.start_ns);
  const step = (xOf(scene, wave.span.end_ns) - left) / wave.peaks.length;
  const y = (level: number): number => top + Math.round((height / 2) * (1 - level / 127));
  pen.fillStyle = INK.wave;
  for (const [column, [low, high]] of wave.peaks.entries()) {
    pen.fillRect(
      Math.round(left + column * step),
      y(high),
      Math.ceil(step - 0.01),
      Math.max(1, y(low) - y(high)),
    );
  }
};

const cues: Painter = (pen, scene, lane) => {
  for (const { span, text, voice } of scene.cues) {
    block(pen, scene, lane, span, INK.block, [text.slice(0, 200)]);
    if (voice) underline(pen, scene, lane, span, INK[voice]);
  }
};

const clips: Painter = (pen, scene, lane) => {
  for (const { span, index, captioned } of scene.clips) {
    block(pen, scene, lane, span, captioned ? INK.filled : INK.blockAlternate, [
      captioned ? `${index} ✓` : `${index}`,
    ]);
  }
};

const evidence: Painter = (pen, scene, lane) => {
  const inset = { ...lane, top: lane.top + 3, height: lane.height - 6 };
  for (const { span, active } of scene.evidence.toSorted(
    (one, other) => Number(one.active) - Number(other.active),
  )) {
    block(pen, scene, inset, span, active ? INK.accent : INK.evidence);
  }
};

const PAINTERS: Record<LaneName, Painter> = { ruler, film, shots, sound, cues, clips, evidence };

function paintMarks(pen: Pen, scene: Scene, marks: Span): void {
  const [left, right] = [marks.start_ns, marks.end_ns].map((time) =>
    Math.round(Math.max(-9, Math.min(xOf(scene, time), scene.width + 9))),
  ) as [number, number];
  pen.fillStyle = INK.marked;
  // The filmstrip keeps its colours.
  for (const lane of scene.lanes)
    if (lane.name !== "film") pen.fillRect(left, lane.top, right - left, lane.height + 2);
  pen.fillStyle = INK.accent;
  pen.fillRect(left, 0, 1, TIMELINE_HEIGHT);
  pen.fillRect(right - 1, 0, 1, TIMELINE_HEIGHT);
  pen.fillRect(left, 0, right - left, 2);
  pen.fillRect(left, 0, 4, 12);
  pen.fillRect(right - 4, 0, 4, 12);
}
