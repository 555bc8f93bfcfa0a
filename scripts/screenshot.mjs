// Remakes docs/images from the demo, in the real window. Build first.

import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { desktop, sleep } from "../tests/window/harness.mjs";

const folder = join(import.meta.dirname, "../docs/images");
const demo = join(import.meta.dirname, "../assets/demo");
mkdirSync(folder, { recursive: true });

/** Stand-ins for models: each gives the key but to every so-manyth question, where it says A. */
function addRuns(desk, project) {
  const items = desk.cli("items", project).filter(({ draft }) => !draft);
  for (const [name, every] of [
    ["Sample run 1", 4],
    ["Sample run 2", 2],
  ]) {
    const keys = ({ options }) =>
      options.flatMap(({ key }, at) => (key ? ["ABCDEFGH"[at]] : [])).join(" and ");
    const rows = items.map((item, at) => `${item.id},The answer is ${at % every === 0 ? "A" : keys(item)}.`);
    const file = join(desk.home, `${name}.csv`);
    writeFileSync(file, ["id,prediction", ...rows].join("\n"));
    desk.cli("runs", "add", project, file);
  }
}

/** Keeps 256 colours, which makes the file a third of the size. */
async function save(desk, name, waitMs = 1500) {
  desk.run("xdotool", "mousemove", 1279, 719);
  await sleep(waitMs);
  const full = join(desk.home, "screen.png");
  desk.screenshot(full);
  const fewerColours = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=sierra2_4a";
  desk.run("ffmpeg", "-v", "error", "-i", full, "-vf", fewerColours, "-y", join(folder, `${name}.png`));
}

/** Takes the steps of docs/walkthrough.md, so it fails when they no longer work. */
async function walkThrough(desk) {
  for (const file of ["demo.mp4", "demo.vtt"]) copyFileSync(join(demo, file), join(desk.home, file));
  await desk.launch();
  await desk.click("button", "New project");
  await desk.chooseFile("New project", join(desk.home, "Lighthouse.clipwright"));
  await desk.click(".empty button", "Add media");
  await desk.chooseFile("Add media", join(desk.home, "demo.mp4"));
  await desk.find(".source-details");
  desk.press("Return");
  await desk.find("button", "Attach demo.vtt");
  // The filmstrip and the shots fill in behind the picture.
  await sleep(3000);
  await desk.shows("button.work", []);
  desk.press(...Array(6).fill("shift+Right"));
  await save(desk, "open");

  await desk.click("button", "Attach demo.vtt");
  await desk.click(".cue", "Two shapes against the sun.");
  await desk.shows("[data-testid=frame-number]", "345");
  desk.press("r");
  await desk.find(".cue:has([aria-label=Narrator])", "Two shapes");
  await desk.shows(".notice", []);
  await save(desk, "narrator");

  desk.press("b", "n");
  await desk.find(".editor");
  desk.type("What does the backlight make us look at?\n");
  desk.type("Their posture\nTheir faces\nTheir clothes\nTheir footprints\n");
  await desk.shows(".editor-foot .badge", "Blocked");
  await save(desk, "item");

  desk.press("ctrl+e");
  await desk.shows(".export-count", "1 item blocked");
  await save(desk, "export-blocked");
  await desk.click(".blocked-groups button", "Open in Annotate");

  await desk.click(".cue", "Mark the moment");
  await desk.shows("[data-testid=frame-number]", "400");
  desk.press("shift+r");
  await desk.shows(".editor-foot .badge", "Ready");
  await desk.shows(".notice", []);
  await save(desk, "ready");
  desk.press("p");
  await desk.find(".evidence-screen");
  await desk.shows(".evidence-making", []);
  desk.press("Escape");
  await desk.shows(".dialog", []);
  desk.press("ctrl+Return");
  await desk.find(".item-entry", "Ready");

  desk.press("ctrl+e");
  await desk.shows(".export-count", "1 item");
  await save(desk, "export");
  await desk.click(".dialog .primary", "Export…");
  await desk.chooseFile("Export the benchmark", join(desk.home, "Lighthouse.jsonl"));
  await desk.find(".notice", "1 item");
}

async function guides(desk) {
  const project = join(desk.home, "Demo.clipwright");
  desk.cli("new", project, "--demo");
  addRuns(desk, project);
  await desk.launch(project);
  await desk.shows("[data-testid=frame-number]", "336");

  desk.press("ctrl+4");
  await desk.find(".comparison");
  await save(desk, "refine", 3000);

  // Before Review, whose answers would show here as people's.
  desk.press("ctrl+6");
  await desk.find("[data-figure=leaderboard]");
  await save(desk, "results");

  desk.press("ctrl+0");
  await desk.find(".overview-next");
  await save(desk, "overview");

  desk.press("ctrl+5");
  for (const stage of ["Text alone", "One frame", "No sound", "Everything"]) {
    await desk.shows(".review-stages [aria-current]", stage);
    desk.press("2");
    await desk.find(".review-actions .primary:not([disabled])");
    await sleep(1000);
    desk.press("Return");
  }
  await desk.find(".question-options");
  await sleep(2000);
  await desk.shows("button.work", []);
  await save(desk, "review");
}

async function labels(desk) {
  const project = join(desk.home, "Demo.clipwright");
  desk.cli("new", project, "--demo");
  await desk.launch(project);
  await desk.find(".editor");
  desk.press("ctrl+8");
  await desk.find(".strip");
  desk.press("1");
  await desk.find("[data-testid=shot-number]", "Shot 2");
  await save(desk, "labels");
}

for (const takePictures of [walkThrough, guides, labels]) {
  let close;
  const test = { name: takePictures.name, after: (cleanUp) => (close = cleanUp) };
  const desk = await desktop(test, { width: 1280, height: 720 });
  desk.env.GTK_THEME = "Adwaita:dark";
  try {
    await takePictures(desk);
  } finally {
    await close();
  }
}
