/**
 * Timecodes. At a steady rate they count frames, as editing software does. Where frames come unevenly they
 * give the clock's second, and the frame's place within it.
 */

import { type FrameTable, MS, SECOND } from "./frameTable";

const pad = (value: number, digits = 2): string => String(value).padStart(digits, "0");

function clock(seconds: number): string {
  return [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60]
    .map((part) => pad(part))
    .join(":");
}

/** The frames in a second of timecode; null for a rate, such as 12.5, that timecode can't count. */
function base({ rate }: FrameTable): number | null {
  return rate !== null && Math.abs(Math.round(rate) / rate - 1) < 0.004 ? Math.round(rate) : null;
}

/** How many labels drop-frame timecode skips in a minute: 2 at 29.97 fps, 4 at 59.94, else none. */
export function droppedLabels(table: FrameTable): number {
  const whole = base(table);
  return (whole === 30 || whole === 60) && (table.rate ?? whole) < whole * 0.9995 ? whole / 15 : 0;
}

function firstFrameOfSecond(table: FrameTable, second: number): number {
  return second === 0 ? 0 : table.frameAt(second * SECOND - 1) + 1;
}

export function formatTimecode(table: FrameTable, frame: number, dropFrame: boolean): string {
  const whole = base(table);
  if (whole === null) {
    const second = Math.floor(table.timeOf(frame) / SECOND);
    return `${clock(second)}:${pad(frame - firstFrameOfSecond(table, second))}`;
  }
  const dropped = dropFrame ? droppedLabels(table) : 0;
  const [minute, tenMinutes] = [60 * whole - dropped, 600 * whole - 9 * dropped];
  const minutesThatDrop =
    9 * Math.floor(frame / tenMinutes) + Math.max(0, Math.floor(((frame % tenMinutes) - dropped) / minute));
  const label = frame + dropped * minutesThatDrop;
  return `${clock(Math.floor(label / whole))}${dropped > 0 ? ";" : ":"}${pad(label % whole)}`;
}

/** For sound, and for media that isn't open. */
export function formatClock(timeNs: number): string {
  const ms = Math.round(timeNs / MS);
  return `${clock(Math.floor(ms / 1000))}.${pad(ms % 1000, 3)}`;
}

export function formatLength(lengthNs: number): string {
  const seconds = lengthNs / SECOND;
  if (seconds < 59.95) return `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
  return `${Math.floor(Math.round(seconds) / 60)} min ${pad(Math.round(seconds) % 60)} s`;
}

export type Place = { frame: number } | { timeNs: number };

/** A frame number, a timecode of four parts, or a time such as 1:05, 1:02:03.5 or 12.5s. */
export function parsePlace(typed: string, table: FrameTable, dropFrame: boolean): Place | null {
  const text = typed.normalize("NFKC").trim();
  if (/^\d+$/.test(text)) return { frame: Number(text) };
  const timecode = /^(\d+)[:;](\d\d?)[:;](\d\d?)([:;])(\d+)$/.exec(text);
  if (timecode) {
    const [hours = 0, minutes = 0, seconds = 0, , frames = 0] = timecode.slice(1).map(Number);
    const [allMinutes, whole] = [60 * hours + minutes, base(table)];
    if (minutes > 59 || seconds > 59 || frames >= (whole ?? 1000)) return null;
    if (whole === null) return { frame: firstFrameOfSecond(table, 60 * allMinutes + seconds) + frames };
    const dropped = dropFrame || timecode[4] === ";" ? droppedLabels(table) : 0;
    const existing = seconds === 0 && minutes % 10 !== 0 ? Math.max(frames, dropped) : frames;
    return {
      frame:
        (60 * allMinutes + seconds) * whole + existing - dropped * (allMinutes - Math.floor(allMinutes / 10)),
    };
  }
  if (!/^(\d+:){0,2}\d+([.,]\d+)?\s*s?$/.test(text)) return null;
  const seconds = text
    .split(":")
    .reduce((sum, part) => 60 * sum + Number.parseFloat(part.replace(",", ".")), 0);
  return { timeNs: Math.round(seconds * SECOND) };
}
