import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { data, desktop, needsData, until } from "./harness.mjs";

/** Waits until keys go to the window again, and not to a dialog. */
const dialogGone = (d) => d.shows(".overlay", []);
const focused = (d, label) =>
  until(() => d.look((label) => document.activeElement.getAttribute("aria-label") === label, label));

test("twenty items of ShotBench's queue are settled by keyboard alone", needsData, async (t) => {
  const d = await desktop(t);
  const project = join(d.home, "shots.clipwright");
  d.env.HF_HUB_CACHE = join(d.home, "no models");
  d.cli("new", project);
  d.cli("import", project, data("shotbench/original.tsv"));
  await d.launch(project);
  d.press("ctrl+4");
  await d.find(".queue-hint");
  d.press("shift+t");
  await d.chooseFile("Import a taxonomy", data("shotbench/category.json"));
  const place = (text) => d.shows("[data-testid=queue-place]", text);
  await place("1 of 1,186");

  // Item 486, whose key is "Group shot, Over the shoulder".
  await d.shows(".before [data-key] .subclass-tag", ["subject count", "perspective"]);
  await d.shows(".after [data-key] .shown-text", ["Group shot", "yes"]);
  d.press(...Array(17).fill("Return"), "s");
  await place("2 of 1,169");

  d.press("w");
  await d.find(".dialog input:focus");
  d.type("Both are meant");
  d.press("Return");
  await place("2 of 1,168");
  await dialogGone(d);

  d.press("e");
  await focused(d, "Question");
  await d.find(".finding[data-rule=mixed-dimensions]");
  d.press("End");
  d.type(" Look again.");
  d.press("ctrl+shift+f");
  await d.shows(".finding[data-rule=mixed-dimensions]", []);
  d.press("ctrl+Return");
  await place("2 of 1,167");

  d.press("Up", "Return");
  await place("1 of 1,166");
  const checks = () => d.cli("checks", project).rules.find(({ name }) => name === "mixed-dimensions");
  assert.deepEqual([checks().open, checks().waived], [1166, 1]);
  assert.ok(d.cli("items", project).some(({ stem }) => stem.includes("Look again.")));
  d.press("ctrl+z");
  await place("1 of 1,167");

  // The rest at once, but for the keys that need an expert.
  d.press("shift+Return");
  await d.find(".dialog .primary:focus", "Accept 1,138 changes");
  d.press("Return");
  await place("1 of 29");
  await dialogGone(d);

  d.press("3");
  await d.find("[data-testid=meaning]", "was not tried");
  await d.click(".plot-cell", "camera movement, Learned words");
  await d.find(".leak-item .leak-reason", "Learned words: “");
  await d.find(".leak-item .key mark");
  await d.click(".leak-item");
  await d.find("[aria-label=Question]");
  d.press("ctrl+4");
  await d.click(".plot-cell", "camera movement, Option text");
  await d.find(".leak-item .leak-reason", "items that offer it");
  await d.click(".leaks .side-row", "Dolly zoom");
  await d.find("[data-testid=leaking-items] h3", "6 items with the answer “Dolly zoom”");
  await d.click("[data-testid=balanced] button");
  await d.click(".export-ways .checkbox", "as they are");
  await d.click(".dialog .primary:not([data-disabled])");
  await d.chooseFile("Export the benchmark", join(d.home, "balanced.jsonl"));
  await d.find(".notice", "left out for balance");
  const kept = readFileSync(join(d.home, "balanced.jsonl"), "utf8").trim().split("\n").length;
  await d.shows("[data-testid=balanced] strong", `${kept.toLocaleString("en")} items`);
});

test("the demo's options are completed, checked, refined and renamed", async (t) => {
  const d = await desktop(t);
  const project = join(d.home, "demo.clipwright");
  d.cli("new", project, "--demo");
  await d.launch(project);
  const options = (id) =>
    d
      .cli("items", project)
      .find((item) => item.id === id)
      .options.map(({ text }) => text);

  d.press("ctrl+4");
  await d.find(".player canvas");
  await d.shows(".before .subclass-tag[data-foreign]", "where the lamp is");
  d.press("e");
  await focused(d, "Question");
  d.press("Return", "Return", "ctrl+a");
  d.type("Elec");
  await d.find("[role=option]", "Electric light");
  await d.find(".finding[data-rule=unknown-term]");
  d.press("Tab");
  await d.shows(".finding", []);
  d.press("Tab", "ctrl+a");
  d.type("moonlight");
  await d.find(".finding[data-rule=duplicate-options]");
  d.press("ctrl+d");
  await d.shows(".finding", []);
  d.press("ctrl+Return");
  await d.shows("[data-testid=queue-place]", "1 of 4");
  assert.deepEqual(options("7").sort(), ["Daylight", "Electric light", "Firelight", "Moonlight"]);

  d.press("ctrl+r");
  const figure = (name, text) => d.shows(`[data-testid=refinement] tfoot [data-figure=${name}]`, text);
  await figure("held_back", "7");
  await d.click(".dialog .select button", "All categories");
  await d.click("[role=option]", "camera movement");
  await figure("held_back", "2");
  await d.click(".held-back summary");
  await d.find(".held-back li", "1 more shot whose key is Pan left");
  await d.click(".dialog .select button", "camera movement");
  await d.click("[role=option]", "All categories");
  await figure("held_back", "7");
  await d.click(".dialog .primary");
  await d.find(".decide-actions .primary", "Confirm");
  await dialogGone(d);
  await d.find("[data-testid=not-checked]", "story");
  d.press("x");
  await d.find(".empty", "4 items are not checked");
  assert.equal(d.cli("refine", project).proposed, 0, "a rejected proposal stays away");

  d.press("2");
  await d.click(".side-list .side-row", "lighting type");
  await d.click(".subclass-card .side-row", "Firelight");
  await d.find(".split-side h2", "Firelight");
  d.press("F2");
  await d.find(".dialog input:focus");
  d.type("Daylight");
  await d.find(".dialog [role=alert]", "already means");
  d.press("ctrl+a");
  d.type("Flame");
  await d.shows("[data-testid=consequences]", "2 items follow.");
  await d.shows(".dialog .after [data-key] .shown-text", "Flame");
  d.press("Return");
  await until(() => options("7").includes("Flame"));
  await dialogGone(d);

  await d.click(".matrix button", "Flame says nothing about Practical light");
  await d.click(".link button");
  await d.click("[role=option]", "can overlap");
  await d.find(".matrix button[data-stated]", "Practical light can overlap Flame");

  await d.click(".subclass-name", "main source");
  await d.click(".inspector textarea[aria-label=Question]");
  await focused(d, "Question");
  d.type("What burns here?");
  await d.shows("[data-testid=wording-preview] p", "What burns here?");
  await d.click(".exclusion .checkbox", "A scale");
  await d.find(".subclass-name", "Scale");
  assert.equal(d.cli("items", project).find(({ id }) => id === "7").stem, "What burns here?");
});

test("one key decides a key that needs an expert", async (t) => {
  const d = await desktop(t);
  const project = join(d.home, "demo.clipwright");
  const row = '90,What is the lighting?,"Backlight, Side light",Top light,A,lighting,demo media/demo.mp4';
  writeFileSync(join(d.home, "rivals.csv"), `id,question,A,B,answer,category,media\n${row}\n`);
  d.cli("new", project, "--demo");
  d.cli("import", project, join(d.home, "rivals.csv"));
  await d.launch(project);
  d.press("ctrl+4");
  await d.click(".side-row", "Key needs an expert");
  await d.find(".choices button", "Only “Side light”");
  await d.find(".player canvas");
  d.press("6");
  const decided = () => d.cli("items", project).find(({ id }) => id === "90");
  await until(() => decided().held_back);
  const offered = decided().options.filter(({ key }) => key);
  assert.deepEqual(offered, [{ text: "Side light", key: true }]);
});
