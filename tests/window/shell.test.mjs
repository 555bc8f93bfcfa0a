// Naming a project, the log, and notices that lead to what they are about.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { desktop, until } from "./harness.mjs";

const DEMO = resolve(import.meta.dirname, "../../assets/demo/demo.mp4");

test("an untitled project can be named, and carries on under that name", async (t) => {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const project = join(desk.home, "Essay.clipwright");
  await desk.launch(DEMO);
  await desk.click(".top-bar button", "Name it");
  await desk.chooseFile("Name this project", project);
  await desk.shows(".project-name", "Essay");
  await until(() => existsSync(project));
});

test("a warning about a source leads to it, and the log names a failure without quoting it", async (t) => {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const [project, film, sheet] = ["p.clipwright", "film.mp4", "secret.csv"].map((name) =>
    join(desk.home, name),
  );
  copyFileSync(DEMO, film);
  writeFileSync(join(desk.home, "film.info.json"), "{ broken");
  writeFileSync(sheet, "question,A\0");
  desk.cli("new", project);
  await desk.launch(project);
  await desk.command("Add media");
  await desk.chooseFile("Add media", film);
  await desk.find(".notice .diagnostics", "film.info.json");
  desk.press("ctrl+3");
  await desk.click(".notice .way-there");
  await desk.shows(".workspace-tab[aria-current]", "Annotate");

  desk.press("ctrl+i");
  await desk.chooseFile("Import a benchmark", sheet);
  await desk.find(".notice.error", "secret.csv");
  await desk.click(".project-name");
  await desk.click(".menu-item", "Show the log");
  await desk.find(".log", "preview_import failed: Format");
  assert.doesNotMatch((await desk.texts(".log"))[0], /secret|question/);
});
