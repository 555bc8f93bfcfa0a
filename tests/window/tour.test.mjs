import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop } from "./harness.mjs";

test("the tour leads from an essay to a clean export, and can be left and resumed", async (t) => {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const isAt = async (step) => {
    await desk.shows(".tour b", step);
    desk.keepScreen(`tour ${step}`);
  };
  await desk.launch("--demo");
  await desk.click(".tour button", "Take the tour");
  await isAt("Watch the essay.");
  await desk.shows("[data-testid=frame-number]", "0");
  desk.press("period");
  await isAt("Attach its transcript.");
  await desk.click("button", "Attach demo.vtt");
  await isAt("Choose the evidence.");

  await desk.click(".tour button", "Leave the tour");
  await desk.shows(".tour", []);
  await desk.kill();
  await desk.launch();
  await desk.click(".welcome button", "Take the tour");
  await isAt("Choose the evidence.");
  await desk.click(".cue", "Two shapes against the sun.");
  await desk.shows("[data-testid=frame-number]", "345");
  await desk.shows("button.work", []);
  desk.press("b");
  await isAt("Ask about it.");
  desk.press("n");
  await desk.find(".stem textarea:focus");
  desk.type(
    "What does the backlight make us look at?\nTheir posture\nTheir faces\nTheir clothes\nTheir footprints\n",
  );
  await isAt("Mark the narrator.");
  await desk.click(".cue", "Mark the moment");
  await desk.shows("[data-testid=frame-number]", "400");
  desk.press("shift+r");
  await isAt("Export.");
  await desk.find(".tour", "It is ready.");
  desk.press("ctrl+e");
  await desk.shows(".export-count", "1 item");
  await desk.click(".dialog .primary", "Export…");
  const exported = join(desk.home, "Tour.jsonl");
  await desk.chooseFile("Export the benchmark", exported);
  await isAt("That is a clean export.");
  const row = JSON.parse(readFileSync(exported));
  assert.equal(row.options.length, 4);
  assert.ok(existsSync(join(desk.home, row.media)), row.media);
});
