// Work goes on while 100,000 items are imported and then refined. Run by scripts/test_slow.sh.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { data, desktop, needsData, until } from "../harness.mjs";
import { writeItems } from "../manyItems.mjs";

const SIZE = 100_000;
const LONG_MS = 600_000;

/** Searches, opens an item, plays its video and types in its stem, all before the job has ended. */
async function workDuring(desk, job, search, word) {
  const isRunning = async () => (await desk.texts(".job .job-title")).some((title) => title.startsWith(job));
  // Progress in percent shows that the job has reached its write.
  await until(async () => (await desk.texts(".job")).some((row) => /[1-9]\d*%/.test(row)), LONG_MS);

  desk.press("ctrl+3");
  await desk.click(".pane-bar input");
  desk.press("ctrl+a");
  desk.type(search);
  // A click would overtake the keys that the page has not yet taken.
  await desk.shows(".pane-bar input:focus", search);
  await until(async () =>
    (await desk.texts(".item-table tbody tr:has(td)")).join().includes("Clipwright marker"),
  );
  await desk.click(".item-table tbody td", "Clipwright marker");
  await desk.find("[data-testid=frame-number]");
  await desk.click("button", "Play");
  const frames = new Set();
  await until(async () => frames.add(String(await desk.texts("[data-testid=frame-number]"))).size > 10);
  await desk.click(".stem textarea");
  desk.press("ctrl+End");
  desk.type(` ${word}`);
  await until(async () => (await desk.texts(".stem textarea"))[0].endsWith(word));
  desk.press("Escape");
  if (process.env.CLIPWRIGHT_SCREENSHOTS)
    desk.screenshot(join(process.env.CLIPWRIGHT_SCREENSHOTS, `${job}.png`));
  assert.ok(await isRunning(), `${job} ended too soon to show anything`);
  await until(async () => (await desk.texts(".job")).length === 0, LONG_MS);
}

test("one can search, play and edit during a long import and a long refinement", needsData, async (t) => {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const [project, items] = [join(desk.home, "p.clipwright"), writeItems(desk, SIZE)];
  desk.cli("new", project, "--demo");
  desk.cli("taxonomy", "import", project, data("shotbench/category.json"));
  const own = desk.cli("items", project).length;
  await desk.launch(project);
  await desk.click(".stem textarea");
  desk.press("ctrl+a");
  desk.type("Clipwright marker");
  desk.press("Escape");

  desk.press("ctrl+i");
  await desk.chooseFile("Import a benchmark", items);
  await until(() => desk.click(".dialog .primary:not([data-disabled])", "Import").then(() => true), LONG_MS);
  await workDuring(desk, "Importing", "Clipwright marker", "first");

  desk.press("ctrl+4", "ctrl+r");
  await until(() => desk.find(".dialog .primary", "items"), LONG_MS);
  await desk.click(".dialog .primary");
  await workDuring(desk, "Refining", "marker first", "second");

  await desk.find(".top-bar-tools button", "Undo");
  const stored =
    "SELECT count(*), max(json ->> '$.stem' = 'Clipwright marker first second') FROM record WHERE kind = 'item' AND live";
  const ask =
    "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1], timeout=60).execute(sys.argv[2]).fetchone())";
  await until(() => {
    const [count, isKept] = String(desk.run("python3", "-c", ask, project, stored))
      .split(" ")
      .map(Number);
    return count >= SIZE + own && isKept === 1;
  });
  assert.ok(desk.cli("log", project).some(({ label }) => /^Refine \d/.test(label)));
});
