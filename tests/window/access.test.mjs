// axe-core on every workspace, tab and main dialog of the real window.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, sleep, until } from "./harness.mjs";

const AXE = readFileSync(join(import.meta.dirname, "../../ui/node_modules/axe-core/axe.min.js"), "utf8");
const WORKSPACES = [
  "Overview",
  "Library",
  "Annotate",
  "Items",
  "Refine",
  "Review",
  "Results",
  "Assistant",
  "Labels",
];
const DIALOGS = ["ctrl+e", "ctrl+h", "ctrl+k", "F1"];

/** The demo, with items in review and two models' runs, so that few screens are empty. */
function makeProject(desk) {
  const project = join(desk.home, "demo.clipwright");
  desk.cli("new", project, "--demo");
  const ids = desk.cli("items", project).map(({ id }) => id);
  desk.cli("review", "mark", project, "in-review", ...ids.slice(0, 3));
  for (const letter of "AB") {
    const run = join(desk.home, `always ${letter}.csv`);
    writeFileSync(run, ["id,prediction", ...ids.map((id) => `${id},${letter}`)].join("\n"));
    desk.cli("runs", "add", project, run);
  }
  desk.cli("labels", "set", project, "demo.mp4", "Close-up", "--from", 0, "--to", 5);
  desk.cli("assist", "endpoint", "localhost:1", "--model", "never-asked");
  return project;
}

async function seriousFaults(desk, screen) {
  // Answers arrive, and colours finish changing.
  await sleep(500);
  await desk.look(() => {
    window.found = null;
    axe.run({ resultTypes: ["violations"] }).then(({ violations }) => (window.found = violations));
  });
  desk.keepScreen(screen);
  return (await until(() => desk.look(() => window.found)))
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${screen}: ${id}: ${html.slice(0, 200)}`));
}

for (const theme of ["light", "dark"]) {
  test(`axe-core finds nothing serious in the ${theme} theme`, async (t) => {
    const desk = await desktop(t, { width: 1280, height: 720 });
    desk.env.GTK_THEME = theme === "dark" ? "Adwaita:dark" : "Adwaita";
    await desk.launch(makeProject(desk));
    await desk.find(".editor");
    assert.equal(await desk.look(() => document.documentElement.dataset.theme), theme);
    await desk.look(`function () { ${AXE} }.bind(window)`);

    const faults = [];
    for (const [at, workspace] of WORKSPACES.entries()) {
      desk.press(`ctrl+${at}`);
      await desk.shows(".workspace-tab[aria-current]", workspace);
      const tabs = await desk.texts(".tab-bar nav button");
      for (let tab = 1; tab <= Math.max(1, tabs.length); tab++) {
        faults.push(...(await seriousFaults(desk, `${theme} ${workspace} ${tab}`)));
        if (tab === tabs.length || tabs.length === 0) break;
        await desk.click(`.tab-bar nav button:nth-of-type(${tab + 1})`);
        await desk.find(`.tab-bar nav button:nth-of-type(${tab + 1})[aria-current]`);
      }
    }
    for (const keys of DIALOGS) {
      desk.press(keys);
      await desk.find(".overlay");
      faults.push(...(await seriousFaults(desk, `${theme} ${keys}`)));
      desk.press("Escape");
      await desk.shows(".overlay", []);
    }
    assert.deepEqual(faults, []);
    assert.deepEqual(await desk.texts(".notice.error"), []);

    await desk.look(() => void document.querySelector("main").append(document.createElement("button")));
    assert.match((await seriousFaults(desk, "planted")).join(), /button-name/);
  });
}
