import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, until } from "./harness.mjs";

const FILM = join(import.meta.dirname, "../../assets/demo/demo.mp4");
const LINES = ["Cubrick holds the shot.", "Then cubrick cuts away.", "Nobody but Cubrick would."];

/** Presses at a place on the screen, and lets go further right, or further left. */
function drag(desk, x, y, by) {
  const [from, half, to] = [x, x + by / 2, x + by].map((at) => ["mousemove", Math.round(at), Math.round(y)]);
  desk.run("xdotool", ...from, "mousedown", 1, ...half, ...to, "mouseup", 1);
}

test("a transcript is widened, mended in place, searched and replaced, and retimed on the waveform", async (t) => {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const [project, film, srt] = ["p.clipwright", "essay.mp4", "in.srt"].map((name) => join(desk.home, name));
  desk.run("cp", FILM, film);
  const block = (text, at) => `00:00:0${3 * at},000 --> 00:00:0${3 * at + 3},000\n${text}\n`;
  writeFileSync(srt, LINES.map(block).join("\n"));
  desk.cli("new", project);
  desk.cli("transcript", "attach", project, film, srt);
  const stored = () => {
    desk.cli("transcript", "export", project, film, srt, "--force");
    return desk.cli("transcript", "read", srt).cues;
  };
  await desk.launch(project);
  await desk.find(".source-details");
  desk.press("Return");
  await desk.shows("[data-testid=frame-number]", "0");

  const divider = await desk.find(".split-handle", "the transcript");
  drag(desk, divider.x + 4, divider.y + 200, 96);
  await until(async () => (await desk.find(".split-handle", "the transcript")).x === divider.x + 100);

  const { x, y, height } = await desk.find(".cue-text", "Then");
  desk.run(
    "xdotool",
    "mousemove",
    Math.round(x + 8),
    Math.round(y + height / 2),
    "click",
    "--repeat",
    2,
    "--delay",
    60,
    1,
  );
  await desk.shows(".cue textarea:focus", LINES[1]);
  desk.type("Now\n");
  await desk.shows(".cue-text", LINES.with(1, "Now cubrick cuts away."));

  desk.press("ctrl+f");
  await desk.find(".dialog input:focus");
  desk.type("cubrick\t$1 <b>");
  await desk.shows(".replace-match ins", Array(3).fill("$1 <b>"));
  await desk.click(".replace-match .checkbox", "Nobody");
  await desk.click(".dialog .primary:not([data-disabled])", "Replace 2 matches");
  await desk.shows(".cue-text", ["$1 <b> holds the shot.", "Now $1 <b> cuts away.", LINES[2]]);
  await desk.shows(".dialog", []);
  desk.press("ctrl+z");
  await desk.shows(".cue-text", LINES.with(1, "Now cubrick cuts away."));

  const grips = await desk.find("[data-testid=cue-grips]");
  drag(desk, grips.x + grips.width, grips.y + 10, grips.width / 3);
  const [, moved, next] = await until(() => stored()[1].end_ms !== 6000 && stored());
  assert.ok(Math.abs(moved.end_ms - 7000) < 100, `it ends at ${moved.end_ms} ms`);
  assert.deepEqual([moved.start_ms, next.start_ms], [3000, moved.end_ms]);

  desk.press("x", "n");
  await desk.find(".stem textarea:focus");
  desk.type("First?");
  desk.press("Escape", "n");
  await desk.find(".dialog", "First?");
  await desk.find(".dialog button:focus", "Mark another");
  desk.press("Return");
  await desk.shows(".dialog", []);
  desk.press("Prior");
  await desk.find(".cue[aria-current=true]", "holds the shot");
  desk.press("x", "n");
  await desk.shows(".stem textarea", "");
  const starts = desk.cli("items", project).map(({ start_ms }) => start_ms);
  assert.deepEqual(starts, [3000, 0]);
});
