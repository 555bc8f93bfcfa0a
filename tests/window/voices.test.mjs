// An essay with no transcript goes to an export through the real window, with the real models.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { data, desktop, needsData, until } from "./harness.mjs";

/** Each with the second at which it starts. The last is an actor's. */
const LINES = [
  ["1998-15444-0001", 1],
  ["1998-15444-0003", 8],
  ["2414-128291-0000", 17],
];

const ffmpeg = (desk, ...args) => desk.run("ffmpeg", "-v", "error", ...args);

/** Gives the folder that holds them. The command line's tests use the same. */
function installModels(desk) {
  const programs = dirname(desk.program);
  const folder = resolve(programs, "../tmp/models");
  const env = {
    ...process.env,
    CLIPWRIGHT_BIN: programs,
    CLIPWRIGHT_MODELS: folder,
    HF_HUB_CACHE: desk.env.HF_HUB_CACHE,
  };
  execFileSync(join(import.meta.dirname, "../../scripts/models.sh"), ["sound"], { env });
  return folder;
}

function makeEssay(desk, essay, music) {
  ffmpeg(
    desk,
    "-i",
    data("sound/music/hungarian-dance.ogg"),
    "-t",
    21,
    "-af",
    "volume=0.3",
    "-ar",
    48000,
    music,
  );
  const voices = LINES.map(([, start], at) => `[${at + 2}:a]adelay=${start}s[v${at}]`);
  ffmpeg(
    desk,
    ...["-i", data("media/tears-of-steel-battle.webm"), "-i", music],
    ...LINES.flatMap(([name]) => ["-i", data(`sound/voices/${name}.flac`)]),
    ...["-filter_complex", `${voices.join(";")};[1:a][v0][v1][v2]amix=4:normalize=0[a];[0:v]scale=480:-2[p]`],
    ...["-map", "[p]", "-map", "[a]", "-t", 21, "-ar", 48000, "-preset", "ultrafast", essay],
  );
}

function tellingWords(desk, file) {
  const { cues } = desk.cli("transcript", "make", file, "--model", "tiny", "--language", "en");
  return cues.flatMap(({ text }) => text.toLowerCase().match(/[a-z]{5,}/g) ?? []);
}

/** How near the file is to the music while the narrator speaks, in decibels. Silence scores 0. */
function fidelity(desk, music, file) {
  const [wanted, got] = [music, file].map((path) => {
    const bytes = ffmpeg(
      desk,
      "-i",
      path,
      "-af",
      "atrim=1.5:6.5",
      "-ac",
      1,
      "-ar",
      16000,
      "-f",
      "f32le",
      "-",
    );
    return new Float32Array(Uint8Array.from(bytes).buffer);
  });
  const power = (of) => wanted.reduce((sum, sample, at) => sum + of(sample, got[at]) ** 2, 0);
  return 10 * Math.log10(power((sample) => sample) / power((sample, other) => sample - other));
}

test("the narrator is pointed at once, and the music under their voice is exported", needsData, async (t) => {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const [essay, music, out] = ["essay.mp4", "music.wav", "out.jsonl"].map((name) => join(desk.home, name));
  const models = installModels(desk);
  makeEssay(desk, essay, music);
  await desk.launch(essay);
  await desk.find("section", "No transcript");

  await desk.click(".narrator-panel button", "Find the narrator");
  await desk.click(".dialog button", "I have them in a folder");
  await desk.click(".dialog button", "Add from a folder");
  await desk.chooseFile("Add models", `${models}/`);
  await desk.find("[data-model=campplus]", "Installed");
  await desk.click(".dialog button", "Close");
  await desk.shows(".dialog", []);

  desk.press("i", ...Array(8).fill("shift+Right"));
  await desk.shows("[data-testid=frame-number]", "80");
  desk.press("shift+v");
  await desk.find(".narrator-panel", "Nothing is unsure");
  await desk.shows(".cue .one-line", ["Narrator", "Narrator", "The work"]);

  desk.press(...Array(10).fill("shift+Right"));
  await desk.shows("[data-testid=frame-number]", "180");
  desk.press("o", "n");
  await desk.find(".editor");
  desk.type("Which instruments play the music?\nStrings\nTrumpets\nGuitars\nChurch bells\n");
  await desk.shows(".editor-foot .badge", "Ready");
  await desk.find("[data-testid=narration]", "Not listened to yet");

  await desk.click(".evidence-tools button", "Preview");
  await desk.find(".dialog [data-testid=narration]", "heard none of the narrator's words");
  await desk.find(".evidence-compare:not([data-disabled])", "Evidence");
  desk.press("o");
  await desk.find(".evidence-compare", "Original");
  desk.press("Escape");
  await desk.shows(".dialog", []);

  desk.press("ctrl+e");
  await desk.shows(".export-count", "1 item");
  await desk.click(".dialog .primary:not([data-disabled])");
  await desk.chooseFile("Export the benchmark", out);
  await until(() => existsSync(out));
  const clip = join(desk.home, JSON.parse(readFileSync(out, "utf8")).media);
  const said = tellingWords(desk, data(`sound/voices/${LINES[0][0]}.flac`));
  assert.ok(said.length >= 3);
  assert.deepEqual(
    tellingWords(desk, clip).filter((word) => said.includes(word)),
    [],
  );
  const decibels = fidelity(desk, music, clip);
  assert.ok(decibels > 2.5, `the music is there: ${decibels} dB`);

  // A cue in which nobody is heard is for a person to settle.
  const srt = join(desk.home, "late.srt");
  writeFileSync(
    srt,
    "1\n00:00:02,000 --> 00:00:06,000\nHeard\n\n2\n00:00:20,000 --> 00:00:20,600\nUnheard\n",
  );
  await desk.click(".cue");
  desk.press("shift+t");
  await desk.chooseFile("Attach a transcript", srt);
  await desk.find(".cue:has([data-voice=narrator])", "Heard");
  await desk.find(".narrator-panel", "Unsure in 1 place");
  desk.press("y");
  await desk.find(".cue[aria-current=true]", "Unheard");
  desk.press("w");
  await desk.find(".cue:has([data-voice=work])", "Unheard");
  await desk.find(".narrator-panel", "Nothing is unsure");
});
