// What other programs do to the project file while the window has it open.

import assert from "node:assert/strict";
import { copyFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, until } from "./harness.mjs";

const STEMS = ".item-table tbody td:nth-child(3)";

function addItem(desk, project, stem) {
  const table = join(desk.home, "item.csv");
  writeFileSync(table, `id,question,A,B,answer\n${stem},${stem},Day,Night,A\n`);
  desk.cli("import", project, table);
}

function projectWith(desk, name, stem) {
  const project = join(desk.home, `${name}.clipwright`);
  desk.cli("new", project);
  addItem(desk, project, stem);
  return project;
}

const stemsIn = (desk, project) => desk.cli("items", project).map(({ stem }) => stem);
/** There is no window manager to say that the person is back. */
const comeBack = (desk) => desk.look(() => dispatchEvent(new Event("focus")));

test("the window follows a file that is written to, replaced or written over", async (t) => {
  const desk = await desktop(t);
  const project = projectWith(desk, "p", "First?");
  await desk.launch(project);
  await desk.shows(STEMS, "First?");

  addItem(desk, project, "Second?");
  await comeBack(desk);
  await until(async () => (await desk.texts(STEMS)).sort().join() === "First?,Second?");

  renameSync(projectWith(desk, "synced", "Third?"), project);
  await comeBack(desk);
  await desk.shows(STEMS, "Third?");
  await desk.find(".notice", "p before it was replaced.clipwright");
  const kept = join(desk.home, "p before it was replaced.clipwright");
  assert.deepEqual(stemsIn(desk, kept).sort(), ["First?", "Second?"]);

  // As many commits as the open file has had, so SQLite alone would not notice.
  copyFileSync(projectWith(desk, "copied", "Fourth?"), project);
  await comeBack(desk);
  await desk.shows(STEMS, "Fourth?");
  await desk.find(".notice", "wrote over p.clipwright");
});

test("text typed after the file was deleted reaches a copy, which opens where it was left", async (t) => {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const [project, copy] = [projectWith(desk, "p", "Why"), join(desk.home, "copy.clipwright")];
  await desk.launch(project);
  await desk.click(".workspace-tab", "Assistant");
  await desk.click("nav button", "Prompts");
  await desk.click(".prompt-text");
  desk.press("ctrl+a");
  desk.type("An unsaved prompt");
  await desk.shows(".prompt-text", "An unsaved prompt");
  desk.press("ctrl+3");
  await desk.click(STEMS);
  await desk.click(".stem textarea");
  rmSync(project);
  desk.press("End");
  desk.type(" so dark?");
  desk.press("ctrl+3");
  await desk.find(".file-trouble", "moved or deleted");

  await desk.click(".file-trouble button");
  await desk.chooseFile("Carry on in a copy", copy);
  await desk.shows(STEMS, "Why so dark?");
  await desk.shows(".file-trouble", []);
  assert.deepEqual(stemsIn(desk, copy), ["Why so dark?"]);

  desk.press("ctrl+7");
  await desk.shows(".prompt-text", "An unsaved prompt");

  desk.press("ctrl+4", "ctrl+k");
  await desk.find(".overlay input:focus");
  desk.type("Close the project\n");
  await desk.click(".recent button", "copy");
  await desk.shows(".workspace-tab[aria-current]", "Refine");
});
