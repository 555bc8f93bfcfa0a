import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { data, desktop, needsData, until } from "./harness.mjs";

/** The root mean square of the sound between two times, where 1 is full scale. */
function loudness(desk, file, from, to) {
  const bytes = desk.run(
    "ffmpeg",
    "-v",
    "error",
    "-i",
    file,
    "-ss",
    from,
    "-to",
    to,
    "-ac",
    1,
    "-f",
    "f32le",
    "-",
  );
  const samples = new Float32Array(Uint8Array.from(bytes).buffer);
  return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
}

test("by keyboard alone, an essay becomes an item whose evidence has no narrator", needsData, async (t) => {
  const desk = await desktop(t);
  const [project, essay] = [join(desk.home, "p.clipwright"), join(desk.home, "essay.mp4")];
  // Eleven seconds of speech, then five of the work's own sound.
  const inputs = [
    "-f",
    "lavfi",
    "-i",
    "testsrc2=s=320x180:r=25:d=16",
    "-i",
    data("media/jfk.wav"),
    "-f",
    "lavfi",
    "-i",
    "sine=220:r=16000:d=5",
  ];
  desk.run(
    "ffmpeg",
    "-v",
    "error",
    ...inputs,
    "-filter_complex",
    "[1][2]concat=v=0:a=1",
    "-preset",
    "ultrafast",
    essay,
  );
  desk.cli("transcript", "make", data("media/jfk.wav"), "--model", "openai/whisper-tiny");
  desk.cli("new", project);

  await desk.launch(project);
  await desk.find(".empty");
  desk.press("a");
  await desk.chooseFile("Add media", essay);
  await desk.find(".source-details");
  desk.press("y", "Return");
  await desk.shows("[data-testid=frame-number]", "0");

  desk.press("shift+w");
  await desk.find(".speech-choice[data-selected][data-focused]");
  for (
    let tries = 0;
    !(await desk.texts(".speech-choice[data-selected]"))[0].includes("Whisper tiny");
    tries++
  ) {
    assert.ok(tries < 20);
    const [before] = await desk.texts(".speech-choice[data-selected]");
    desk.press("Up");
    await until(async () => (await desk.texts(".speech-choice[data-selected]"))[0] !== before);
  }
  desk.press("Return");
  await desk.find(".cue", "fellow Americans");
  desk.press("shift+r");
  await desk.find(".cue [aria-label=Narrator]");

  desk.press("x");
  await desk.find(".cue[data-marked]");
  desk.press("n");
  await desk.find(".kept-narration", "fellow Americans");
  desk.type("What moves on screen?\nA stripe\nA counter\nA ship\nA bird");
  desk.press("alt+0", "alt+2", "Escape", "End");
  await desk.shows("[data-testid=frame-number]", "399");
  desk.press("o");
  await desk.find("button", "Use marks");
  desk.press("e");
  await desk.find("[data-testid=evidence]", "00:00:16:00");

  desk.press("ctrl+shift+e");
  await desk.find(".dialog", "This item");
  desk.press("Return");
  await desk.find(".notice", "Exported 1 file");

  const [item] = desk.cli("items", project);
  assert.deepEqual(
    [item.multi_select, item.options.filter(({ key }) => key).map(({ text }) => text)],
    [true, ["A stripe", "A counter"]],
  );
  const folder = join(desk.home, "p evidence/clip");
  const clip = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".mp4")),
  );
  assert.ok(loudness(desk, essay, 0.6, 2) > 0.02 && loudness(desk, clip, 0.6, 2) < 0.001);
  assert.ok(Math.abs(loudness(desk, clip, 13, 14.5) / loudness(desk, essay, 13, 14.5) - 1) < 0.05);
});
