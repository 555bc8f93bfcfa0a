// An essay goes from its file to an export with every default, and Whisper listens to what came out.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { data, desktop, needsData, until } from "./harness.mjs";

/** Two utterances of one reader: when each starts in the essay, and how long it lasts. */
const SPEECH = [
  { file: "sound/voices/1688-142285-0003.flac", start: 2, length: 5.06 },
  { file: "sound/voices/1688-142285-0004.flac", start: 11, length: 4.475 },
];
const SECONDS = 20;

const ffmpeg = (desk, ...args) => desk.run("ffmpeg", "-v", "error", ...args);

function wordsIn(desk, file) {
  const { cues } = desk.cli("transcript", "make", file, "--model", "openai/whisper-tiny", "--language", "en");
  return cues.map(({ text }) => text).join(" ");
}

/** Long enough that Whisper does not make them up over music. */
const tellingWords = (text) => new Set(text.toLowerCase().match(/[a-z]{5,}/g));

/** A voice over music and film, with its subtitles beside it. Gives what the voice says. */
function makeEssay(desk, essay, late) {
  const inputs = [
    "media/tears-of-steel-battle.webm",
    "sound/music/vibe-ace.ogg",
    ...SPEECH.map(({ file }) => file),
  ];
  const voices = SPEECH.map(({ start }, at) => `[${at + 2}:a]adelay=${start * 1000}:all=1,volume=2[v${at}]`);
  const mix = "[0:a]volume=0.25[f];[1:a]volume=0.25[m];[f][m][v0][v1]amix=inputs=4:normalize=0[a]";
  ffmpeg(
    desk,
    ...inputs.flatMap((input) => ["-i", data(input)]),
    ...["-filter_complex", [...voices, mix, "[0:v]scale=320:-2[p]"].join(";"), "-map", "[p]", "-map", "[a]"],
    ...["-t", SECONDS, "-preset", "ultrafast", essay],
  );
  const time = (seconds) => `00:00:${(seconds + late).toFixed(3).padStart(6, "0").replace(".", ",")}`;
  const said = SPEECH.map(({ file }) => wordsIn(desk, data(file)));
  // The recordings have a breath of silence at either end, which real subtitles do not cover.
  const cue = ({ start, length }, at) =>
    `${at + 1}\n${time(start + 0.45)} --> ${time(start + length - 0.35)}\n${said[at]}\n`;
  writeFileSync(essay.replace(".mp4", ".srt"), SPEECH.map(cue).join("\n"));
  return tellingWords(said.join(" "));
}

for (const late of [0, 0.5]) {
  test(
    `with every default and subtitles ${late} s late, no word of the narrator is exported`,
    needsData,
    async (t) => {
      const desk = await desktop(t, { width: 1280, height: 720 });
      const [project, essay, out] = ["p.clipwright", "essay.mp4", "out.jsonl"].map((name) =>
        join(desk.home, name),
      );
      const said = makeEssay(desk, essay, late);
      const heardOf = (file) => [...tellingWords(wordsIn(desk, file))].filter((word) => said.has(word));
      assert.ok(heardOf(essay).length >= said.size / 2 && said.size >= 6);

      desk.cli("new", project);
      await desk.launch(project);
      await desk.click(".empty button", "Add media");
      await desk.chooseFile("Add media", essay);
      await desk.find(".source-details");
      desk.press("Return");
      await desk.shows("[data-testid=frame-number]", "0");
      desk.press("i", "End");
      await desk.shows("[data-testid=frame-number]", String(24 * SECONDS - 1));
      desk.press("o", "n");
      await desk.find(".editor");
      desk.type("What do the fighters face?\nRobots\nWolves\nSoldiers\nFlames\n");
      await desk.shows(".editor-foot .badge", "Blocked");

      const stoppedBy = async (code) => {
        desk.press("ctrl+e");
        await desk.shows(".export-count", "1 item blocked");
        await desk.find(".dialog .primary[data-disabled]");
        await desk.click(`.blocked-groups [data-code=${code}] button`, "Open in Annotate");
        await desk.shows(".dialog", []);
      };
      await stoppedBy("no-transcript");
      await desk.click("button", "essay.srt");
      await desk.find(".finding[data-rule=unmarked-cues]");
      await stoppedBy("unmarked-cues");
      await desk.click(".cue");
      desk.press("shift+r");
      await desk.shows(".editor-foot .badge", "Ready");

      desk.press("ctrl+e");
      await desk.find(".export-blind", "chance is 25.0%");
      await desk.click(".dialog .primary:not([data-disabled])");
      await desk.chooseFile("Export the benchmark", out);
      await until(() => existsSync(out));
      const clip = join(desk.home, JSON.parse(readFileSync(out, "utf8")).media);
      assert.deepEqual(heardOf(clip), []);
      const end = ffmpeg(desk, "-ss", 18.5, "-i", clip, "-ac", 1, "-f", "f32le", "-");
      assert.ok(
        new Float32Array(Uint8Array.from(end).buffer).some((sample) => sample > 0.01),
        "the music stays",
      );
    },
  );
}

test("media outside the benchmark's folder is allowed from the export's dialog", async (t) => {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const [project, table, photo] = ["work/p.clipwright", "work/b.csv", "photo.png"].map((name) =>
    join(desk.home, name),
  );
  desk.run("mkdir", join(desk.home, "work"));
  ffmpeg(desk, "-f", "lavfi", "-i", "testsrc=size=64x64", "-frames:v", 1, photo);
  writeFileSync(
    table,
    "id,question,A,B,answer,media,email\n1,Why?,x,y,A,../photo.png,a@example.org\n2,How?,x,x,A,,\n",
  );
  desk.cli("new", project);
  desk.cli("import", project, table);
  await desk.launch(project);
  await desk.find("button", "Items");

  desk.press("ctrl+e");
  await desk.click("[data-code=media-outside] button", "Allow the folder");
  await desk.click(".outside-folders button", "Allow");
  await desk.shows(".outside-folders li", []);
  await desk.click(".dialog .primary", "Done");

  desk.press("ctrl+e");
  await desk.shows(".blocked-groups strong", ["Duplicate options"]);
  await desk.click(".export-ways .checkbox", "only the items that are ready");
  await desk.shows(".export-count", "1 item");
  await desk.click(".export-imported .checkbox", "email");
  await desk.click(".dialog .primary:not([data-disabled])");
  await desk.chooseFile("Export the benchmark", join(desk.home, "out.jsonl"));
  await desk.find(".notice", "left out, as blocked");
  const row = JSON.parse(readFileSync(join(desk.home, "out.jsonl"), "utf8"));
  assert.deepEqual([existsSync(join(desk.home, row.media)), row.email], [true, undefined]);

  desk.press("ctrl+e");
  await desk.click("[data-code=duplicate-options] button", "Mend in Refine");
  await desk.find("main", "How?");
});
