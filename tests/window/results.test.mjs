import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { data, desktop, needsData, until } from "./harness.mjs";

const dialogGone = (d) => d.shows(".overlay, .popover", []);

test(
  "two runs lead from a confusion cell to its replies, and a suspect item to review",
  needsData,
  async (t) => {
    const d = await desktop(t, { width: 1280, height: 720 });
    const project = join(d.home, "shots.clipwright");
    d.cli("new", project);
    d.cli("import", project, data("shotbench/refined.tsv"));
    await d.launch(project);
    d.press("ctrl+6");
    await d.find(".empty", "No model has been scored yet");
    for (const model of ["qwen2.5-vl-3b", "shotvl-3b"]) {
      d.press("n");
      await d.chooseFile("Add runs", data(`shotbench/predictions/${model}.refined.xlsx`));
      await d.find("[data-figure=leaderboard] th", model);
    }
    await d.shows("[data-figure=leaderboard] tbody th", [
      "shotvl-3b.refined",
      "qwen2.5-vl-3b.refined",
      "Blind guesser",
      "Chance",
    ]);
    await d.find("[data-figure=leaderboard] strong", "67.7");

    d.press("2");
    const cell = d.cli(
      "runs",
      "replies",
      project,
      "shotvl-3b.refined",
      "--category",
      "shot size",
      "--key",
      "Wide",
      "--picked",
      "Extreme Wide",
    );
    await d.click(".result-plot button", "Key Wide, picked Extreme Wide:");
    await d.shows(
      "[data-testid=listed]",
      `${cell.length} replies that pick “Extreme Wide” for “Wide”, in shot size`,
    );
    d.press("Down");
    await d.shows(".pane-bar h2", cell[1].id);
    await d.shows(".reply-card h3", ["shotvl-3b.refined", "qwen2.5-vl-3b.refined"]);
    await d.shows(".reply-card:first-of-type mark[data-role=answer]", cell[1].taken);
    d.press("BackSpace");
    await d.find("[data-figure=confusion]");

    d.press("5");
    const [first, second] = d.cli("suspects", project, "--sign", "shared-mistake");
    await d.shows("[data-testid=reason]", first.reason);
    d.press("r");
    await d.shows(".decide-row .badge", "Sent");
    await d.shows(".pane-bar h2", second.item);
    const sent = d.cli("suspects", project).filter(({ sent }) => sent);
    assert.deepEqual(
      sent.map(({ item }) => item),
      [first.item],
    );
  },
);

test("one key takes the models' answer or keeps ours, and the scores follow", async (t) => {
  const d = await desktop(t, { width: 1280, height: 720 });
  const [project, items, run] = ["p.clipwright", "items.csv", "run.csv"].map((name) => join(d.home, name));
  const rows = [1, 2, 3, 4].map((id) => `${id},Which lens is on shot ${id}?,Wide,Long,Macro,A\n`);
  writeFileSync(items, `id,question,A,B,C,answer\n${rows.join("")}`);
  writeFileSync(run, "id,prediction,error\n1,B,\n2,C,\n3,A,\n4,,timed out\n");
  d.cli("new", project);
  d.cli("import", project, items);
  for (const name of ["x", "y"]) d.cli("runs", "add", project, run, "--name", name);
  await d.launch(project);
  d.press("ctrl+6");
  await d.find("[data-figure=leaderboard] strong", "33.3");
  d.press("5");
  await d.find(".decide-actions .primary", "Take the models' answer");
  d.press("Return");
  await d.find(".notice", "The key of 1 is now “Long”");
  await d.shows(".pane-bar h2", "2");
  d.press("x");
  await d.find(".empty", "No item shows this sign");
  d.press("1");
  await d.find("[data-figure=leaderboard] strong", "66.7");
  await d.click("button", "Today's keys");
  await d.click(".menu-item", "items.csv");
  await d.find("[data-figure=leaderboard] p", "Scored by the keys of “Import of items.csv”");
  await d.find("[data-figure=leaderboard] strong", "33.3");
});

test("a reply is corrected beside its clip, and the figures are saved", async (t) => {
  const d = await desktop(t);
  const [project, run] = ["demo.clipwright", "model.csv"].map((name) => join(d.home, name));
  d.cli("new", project, "--demo");
  writeFileSync(run, "id,prediction\n1,The answer is C.\n2,the second\n");
  d.cli("runs", "add", project, run);
  await d.launch(project);
  d.press("ctrl+6");
  await d.click("[data-figure=leaderboard] .result-cell", "50.0");
  await d.find("canvas");
  await d.shows("mark[data-role=answer]", "C");
  d.press("Down");
  await d.find(".reply-card .badge", "Unparsed");
  d.press("e");
  await d.find(".dialog .primary:focus", "It gives no answer");
  d.press("b", "Return");
  await d.find(".reply-card .badge", "Corrected");
  await dialogGone(d);

  d.press("6");
  await d.click(".run-card button", "Describe");
  await d.find(".dialog input:focus");
  d.press("ctrl+a");
  d.type("Banjo 7B\n");
  await d.shows(".run-card h3", "Banjo 7B");
  await dialogGone(d);

  d.press("1");
  await d.click("[data-figure=leaderboard] .button", "Save");
  await d.click(".menu-item", "Markdown");
  await d.chooseFile("Save the figure", join(d.home, "table.md"));
  await until(() => readFileSync(join(d.home, "table.md"), "utf8").includes("| Banjo 7B | 2 | 100.0"));
  d.press("shift+r");
  await d.chooseFile("Save the report", join(d.home, "report.html"));
  await until(() => readFileSync(join(d.home, "report.html"), "utf8").includes("Position bias of Banjo 7B"));
});
