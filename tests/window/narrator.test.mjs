import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop } from "./harness.mjs";

const FILM = join(import.meta.dirname, "../../assets/demo/demo.mp4");

async function openFilm(t, name, transcript) {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const film = join(desk.home, "essay.mp4");
  desk.run("cp", FILM, film);
  writeFileSync(join(desk.home, name), transcript);
  await desk.launch(film);
  await desk.find("button", `Attach ${name}`);
  return desk;
}

const marks = (desk, voice, cues) => desk.shows(`.cue [aria-label="${voice}"]`, Array(cues).fill(""));

test("a timeline's transcript is shifted, and Shift+R leaves the work's cues alone", async (t) => {
  const cue = (at) => `01:00:0${at},000 --> 01:00:0${at},900\nLine ${at}\n`;
  const desk = await openFilm(t, "essay.srt", [1, 3, 5].map(cue).join("\n"));
  await desk.click("button", "Attach essay.srt");
  await desk.find(".dialog", "an editor's timeline");
  await desk.click("button", "Shift and attach");
  await desk.shows(".cue-margin", ["0:01", "0:03", "0:05"]);

  await desk.click(".cue", "Line 3");
  await desk.find(".cue[aria-current=true]", "Line 3");
  desk.press("w");
  await marks(desk, "The work's own sound", 1);
  for (const narrated of [2, 0]) {
    desk.press("shift+r");
    await marks(desk, "Narrator", narrated);
    await marks(desk, "The work's own sound", 1);
  }
});

test("a source is said to have no narrator, and guessed times stand until they are set", async (t) => {
  const desk = await openFilm(t, "essay.txt", "Look at the window.\nAnd at the door.\n");
  await desk.click(".checkbox", "This source has no narrator");
  await desk.find(".checkbox[data-selected]", "no narrator");
  desk.press("ctrl+1");
  await desk.find(".step", "No narrator");
  await desk.click(".source-details .checkbox", "This source has no narrator");
  await desk.click(".step", "Get a transcript");

  await desk.click("button", "Attach essay.txt");
  await desk.find(".transcript-mistimed", "2 cues are guesses");
  desk.press("shift+Right", "F2");
  await desk.find(".docked-editor");
  desk.press("alt+bracketleft");
  await desk.find(".transcript-mistimed", "1 cue");
});
