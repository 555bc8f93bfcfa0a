// More items than one page of a list holds, changed together.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, until } from "./harness.mjs";

const ITEMS = 510;

function writeTable(desk, answer) {
  const table = join(desk.home, "quiz.csv");
  const rows = Array.from({ length: ITEMS }, (_, at) => `${at},Why shot ${at}?,Day,Night,${answer}`);
  writeFileSync(table, ["id,question,A,B,answer", ...rows].join("\n"));
  return table;
}

const countsUpTo = (desk, selector, length) =>
  until(async () => (await desk.texts(selector)).length === length);

test("a collection is named on import, accepted at once, and listed and compared in pages", async (t) => {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const project = join(desk.home, "p.clipwright");
  desk.cli("new", project);
  await desk.launch(project);

  desk.press("ctrl+i");
  await desk.chooseFile("Import a benchmark", writeTable(desk, "A"));
  await desk.click(".import-collection input");
  desk.type("Pilot");
  await desk.shows(".import-collection input", "Pilot");
  await desk.click(".dialog .primary:not([data-disabled])");
  await desk.find(".item-table", "Why shot 0?");
  assert.equal(desk.cli("items", project)[0].collection, "Pilot");

  desk.press("ctrl+a");
  await desk.find("main", `${ITEMS} items selected`);
  desk.press("e");
  for (const [shown, wanted] of [
    ["Add a tag", "Set the status in review"],
    ["In review", "Accepted"],
  ]) {
    await desk.click(".dialog button", shown);
    await desk.click(".menu-item", wanted);
  }
  await desk.click(".dialog .primary");
  await desk.find(".notice", `Changed ${ITEMS} items`);

  await desk.click(".workspace-tab", "Review");
  await desk.click("nav button", "Decide");
  await desk.click(".segmented button", "Accepted");
  await desk.click(".side-list button", `Show more of the ${ITEMS}`);
  // Only the rows in view are drawn, and each says how many there are.
  await desk.find(`.decide-rows li[aria-setsize="${ITEMS}"]`);

  desk.cli("release", "freeze", project);
  desk.cli("import", project, writeTable(desk, "B"), "--collection", "Pilot", "--update");
  desk.cli("release", "freeze", project, "--as-is");
  await desk.click(".workspace-tab", "Items");
  await desk.click("button", "Releases");
  await desk.click(".release-diff button", "Show more");
  await countsUpTo(desk, ".release-sides", 100);
});
