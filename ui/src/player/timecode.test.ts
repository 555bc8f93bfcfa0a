import { expect, test } from "vitest";
import { FrameTable, MS } from "./frameTable";
import { formatTimecode, parsePlace } from "./timecode";

const steady = (rate: number, count: number): FrameTable =>
  new FrameTable(Array.from({ length: count + 1 }, (_, frame) => Math.round((frame * 1000) / rate) * MS));
const ntsc = steady(30000 / 1001, 110_000);
const uneven = new FrameTable([0, 100, 200, 900, 1000, 1010, 2500, 2600].map((ms) => ms * MS));

test("drop-frame timecode skips two labels a minute, except every tenth", () => {
  const labels = [1799, 1800, 17981, 17982, 107892].map((frame) => formatTimecode(ntsc, frame, true));
  expect(labels).toEqual(["00:00:59;29", "00:01:00;02", "00:09:59;29", "00:10:00;00", "01:00:00;00"]);
  expect(formatTimecode(ntsc, 1800, false)).toBe("00:01:00:00");
  expect(formatTimecode(steady(30, 2000), 1800, true)).toBe("00:01:00:00");
});

test("every timecode leads back to its frame", () => {
  for (const table of [ntsc, steady(60000 / 1001, 40_000), steady(25, 200), steady(12.5, 200), uneven]) {
    for (let frame = 0; frame < table.count; frame += frame < 4000 ? 1 : 97) {
      for (const drop of [false, true]) {
        expect(parsePlace(formatTimecode(table, frame, drop), table, drop)).toEqual({ frame });
      }
    }
  }
});

test("times are read as people write them, and nonsense is refused", () => {
  const read = (text: string) => parsePlace(text, ntsc, false);
  expect([" 42 ", "４２", "1:05", "12,5s"].map(read)).toEqual([
    { frame: 42 },
    { frame: 42 },
    { timeNs: 65e9 },
    { timeNs: 12.5e9 },
  ]);
  expect(["", "-3", "soon", "0:00:00:30", "1:2:3:4:5"].map(read)).toEqual([null, null, null, null, null]);
});

test("a span that was rounded to milliseconds keeps its frames", () => {
  const exact = new FrameTable(Array.from({ length: 91 }, (_, frame) => Math.round((frame * 1001e6) / 30)));
  expect(exact.framesOf({ start_ns: 333 * MS, end_ns: 668 * MS })).toEqual([10, 19]);
  expect(exact.framesOf(exact.spanOf(7, 7))).toEqual([7, 7]);
});
