// Remakes docs/images from the demo, in the real window. Build first.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { desktop, sleep } from "../tests/window/harness.mjs";

const folder = join(import.meta.dirname, "../docs/images");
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

let close;
const desk = await desktop({ after: (cleanUp) => (close = cleanUp) }, { width: 1440, height: 810 });
const save = async (name, waitMs = 2000) => {
  await sleep(waitMs);
  desk.screenshot(join(folder, `${name}.png`));
};
try {
  const project = join(desk.home, "Demo.clipwright");
  desk.cli("new", project, "--demo");
  addRuns(desk, project);
  desk.env.GTK_THEME = "Adwaita:dark";
  await desk.launch(project);
  await desk.shows("[data-testid=frame-number]", "336");
  desk.press(...Array(9).fill("shift+Right"));
  await desk.shows("[data-testid=frame-number]", "426");
  // The filmstrip and the shots fill in behind the picture.
  await save("annotate", 8000);

  desk.press("ctrl+4");
  await desk.find(".comparison");
  await save("refine");

  desk.press("ctrl+5");
  for (const stage of ["Text alone", "One frame", "No sound", "Everything"]) {
    await desk.shows(".review-stages [aria-current]", stage);
    await sleep(1000);
    desk.press("2", "Return");
  }
  await desk.find(".question-options");
  await save("review");

  desk.press("ctrl+6");
  await desk.find("[data-figure=leaderboard]");
  await save("results");
} finally {
  await close();
}
