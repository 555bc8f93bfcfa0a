import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { data, desktop, needsData, until } from "./harness.mjs";

const SIZE = "160x120";
const STEM = "How is the newsroom lit?";

/** The mean difference between two grey pictures, out of 255. */
const distance = (a, b) => a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / a.length;

async function assertShowsFrame(desk, video, frame) {
  const decoded = (n) =>
    desk.run(
      "ffmpeg",
      "-v",
      "error",
      "-i",
      video,
      "-vf",
      `select=eq(n\\,${n}),format=rgb24,scale=${SIZE}:flags=area`,
      "-fps_mode",
      "passthrough",
      "-pix_fmt",
      "gray",
      "-f",
      "rawvideo",
      "-",
    );
  const references = [frame - 1, frame, frame + 1].map(decoded);
  await desk.shows("[data-testid=frame-number]", String(frame));
  await until(async () => {
    const shown = desk.grey(await desk.find("[data-testid=picture]"), SIZE);
    const [before, same, after] = references.map((reference) => distance(shown, reference));
    assert.ok(
      same < 3 && same < before && same < after,
      `frame ${frame}: ${same}; its neighbours: ${before}, ${after}`,
    );
    return true;
  });
}

test("the main job, from a new project to a crash and back", needsData, async (t) => {
  const desk = await desktop(t);
  const project = join(desk.home, "newsroom.clipwright");
  const video = data("media/friday.mp4");
  const options = async () => (await desk.texts(".option textarea")).sort();

  await desk.launch();
  await desk.click("button", "New project");
  await desk.chooseFile("New project", project);
  await desk.click(".empty button", "Add media");
  await desk.chooseFile("Add media", video);
  await until(() => desk.look(() => document.querySelector(".poster img")?.naturalWidth > 0));
  desk.press("Return");

  await desk.click("button", "Attach a file");
  await desk.chooseFile("Attach a transcript", data("transcripts/vtt/friday.vtt"));
  await desk.click(".cue", "lord of the universe");
  await desk.shows("[data-testid=frame-number]", "45");
  desk.press("period", "period", "period", "comma");
  await assertShowsFrame(desk, video, 47);

  desk.press("i", "shift+Right", "shift+Right", "o");
  await assertShowsFrame(desk, video, 67);
  await desk.shows(".cue[aria-current=true] .cue-text", "Tell me, is the lord of the universe in?");
  desk.press("n");
  await desk.find(".editor");
  desk.type(`${STEM}\nSoft light\nBacklight\nSilhouette\nHigh contrast\nlighting\t`);
  // A click would overtake the keys that the page has not yet taken.
  await until(() => desk.cli("items", project)[0].category === "lighting");
  await desk.shows(".editor-foot .badge", "Blocked");
  await desk.click(".checkbox", "no narrator");
  await desk.shows(".editor-foot .badge", "Ready");
  const evidence = await desk.texts("[data-testid=evidence]");
  assert.match(evidence[0], /00:01:17.*00:02:08/);

  desk.press("ctrl+4");
  await desk.click("button", "Import a taxonomy");
  await desk.chooseFile("Import a taxonomy", data("shotbench/category.json"));
  await desk.shows(".before .subclass-tag", ["quality", "direction", "effect", "contrast"]);
  await until(async () => (await desk.texts(".after .shown-text")).sort().join() === "Hard light,Soft light");
  desk.press("Return");
  await until(() => desk.cli("items", project)[0].options.length === 2);

  // The note is still being typed when the program ends.
  desk.press("ctrl+2");
  await until(async () => (await options()).length === 2);
  await desk.click(".notes textarea");
  await desk.find(".notes textarea:focus");
  desk.type("half a thoug");
  await until(() => desk.run("grep", "-c", "half a thoug", project));
  await desk.kill();

  assert.equal(desk.cli("check", project).ok, true);
  await desk.launch();
  await desk.click(".recent button", "newsroom");
  await desk.shows(".stem textarea", STEM);
  await desk.shows(".notes textarea", "half a thoug");
  await desk.shows("[data-testid=evidence]", evidence);
  await desk.shows(".option:has([data-selected]) textarea", "Soft light");
  assert.deepEqual(await options(), ["Hard light", "Soft light"]);
  await until(async () => (await desk.texts(".cue")).length === 5);
  await assertShowsFrame(desk, video, 47);

  desk.press("ctrl+z");
  await desk.shows(".notes textarea", "");
  desk.press("ctrl+z");
  await desk.shows(".option textarea", ["Soft light", "Backlight", "Silhouette", "High contrast"]);
  desk.press("ctrl+shift+z");
  await until(async () => (await options()).join() === "Hard light,Soft light");
});
