// A team that works on separate files, in the real window.

import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { until } from "./harness.mjs";
import {
  addItems,
  answerBlind,
  deskOf,
  handOut,
  makeProject,
  merge,
  OPTIONS,
  rate,
  receive,
  STEMS,
  score,
  showsGrey,
  showTab,
} from "./team.mjs";

const FRAME = "[data-testid=frame-number]";
const MENDED = "Why is it so dark?";

async function drawRound(lead, raters) {
  await lead.find(".dialog input:focus");
  lead.press("ctrl+a");
  lead.type(`${raters}\n`);
  await lead.shows(".dialog", []);
}

/** Draws a box on frame 82, and says why; then suggests another stem. */
async function objectToSecondItem(ann) {
  ann.press("End");
  await ann.shows(FRAME, "95");
  ann.press("shift+Left", "comma", "comma", "comma");
  await ann.shows(FRAME, "82");
  ann.press("shift+n");
  await ann.find(".composer [aria-pressed=true]", "Frame 82");
  await ann.click(".composer button", "Draw a box");
  const { x, y, width, height } = await ann.find(".drawing[data-tool=box]");
  const at = (share) => ["mousemove", Math.round(x + share * width), Math.round(y + share * height)];
  ann.run("xdotool", ...at(0.1), "mousedown", 1, ...at(0.2), ...at(0.3), "mouseup", 1);
  await ann.find(".composer button", "Clear the drawing");
  await ann.find(".composer textarea:focus");
  ann.type("Is this a lamp?");
  await ann.shows(".composer textarea", "Is this a lamp?");
  ann.keepScreen("comment");
  ann.press("Return");
  await ann.find(".threads", "Is this a lamp?");

  ann.press("shift+d");
  await ann.find(".dialog textarea:focus");
  ann.press("ctrl+a");
  ann.type(MENDED);
  await ann.shows(".dialog textarea:focus", MENDED);
  ann.keepScreen("suggest");
  await ann.click(".dialog .primary");
  await ann.find(".suggestions", MENDED);
  await ann.shows(".dialog", []);
}

async function answerAndMend(ava) {
  await ava.find("button", "Review");
  ava.press("ctrl+5");
  await showTab(ava, "Inbox");
  await ava.shows(".decide-row bdi", STEMS.slice(1));
  await ava.find(".decide-row", "2 new");
  await ava.shows(FRAME, "0");
  assert.deepEqual(await ava.texts(".drawing path"), []);
  await ava.click(".threads button", "Frame 82");
  await ava.shows(FRAME, "82");
  await ava.find(".drawing path");
  ava.keepScreen("inbox");
  // The evidence starts in frame 132 of the film.
  ava.press("y");
  await ava.shows(FRAME, String(132 + 82));
  await ava.find(".drawing path");
  ava.press("t");
  await ava.find(".review-views [aria-pressed=true]", "Around it");
  await until(async () => Number(await ava.texts(FRAME)) > 228);
  await showsGrey(ava, 0x80);

  ava.press("shift+r");
  await ava.find(".composer textarea:focus");
  ava.type("No, the moon.\n");
  await ava.find(".said + .said", "No, the moon.");
  await ava.click(".threads button", "Resolve");
  await ava.find(".threads button", "Reopen");
  await ava.click(".suggestions button", "Accept the edit");
  await ava.shows(".decide-row bdi", STEMS[2]);
}

test("a lead, an author and two reviewers go through two rounds, and only what passed is exported", async (t) => {
  const [lead, ava, ann, bo] = await Promise.all(["Lead", "Ava", "Ann", "Bo"].map((name) => deskOf(t, name)));
  const { project, film } = makeProject(lead);
  const written = join(ava.home, "p.clipwright");
  cpSync(film, join(ava.home, "film.mp4"));
  lead.cli("copy", project, written);
  addItems(ava, written);

  await lead.launch(project);
  await lead.find("button", "Review");
  await merge(lead, written, STEMS[0]);
  lead.press("ctrl+5");
  await lead.click("button", "Rubric…");
  await lead.click(".dialog input[inputmode]");
  lead.press("ctrl+a", "0", "Tab");
  lead.keepScreen("rubric");
  await lead.click(".dialog button", "Save");
  await lead.shows(".dialog", []);
  await lead.command("Draw a round");
  await drawRound(lead, "Ava, Ann, Bo");
  await lead.find(".review-round", "0 of 3 items rated");
  lead.keepScreen("rounds");
  const forBo = (folder) =>
    lead.cli("packet", project, join(lead.home, folder), "--for", "Bo") && join(lead.home, folder);

  let hers = await receive(ann, await handOut(lead, "Ann", "p-Ann", { goes: "3 clips" }));
  await rate(ann, 0, "5443");
  await answerBlind(ann, 1);
  await objectToSecondItem(ann);
  await score(ann, "3443");
  ann.press("ctrl+Return");
  await rate(ann, 2, "4444");
  await ann.find(".empty", "You have rated all 3 items");
  await ann.kill();
  let his = await receive(bo, forBo("p-Bo"));
  await rate(bo, 0, "5434");
  await rate(bo, 1, "4433");
  await answerBlind(bo, 2);
  await score(bo, "1322");
  bo.press("alt+6", "ctrl+Return");
  await bo.find(".empty", "You have rated all 3 items");
  await bo.kill();

  await merge(lead, hers, "finished 3 ratings", `${STEMS[1]} ${MENDED}`, "Is this a lamp?");
  await merge(lead, his, "finished 3 ratings");
  assert.equal(lead.cli("items", project)[1].stem, STEMS[1]);
  await lead.find(".review-round", "New: Weak distractor × 1");
  const table = join(lead.home, "ratings.csv");
  writeFileSync(
    table,
    `Ann,Bo\n${[..."544334434444"].map((own, at) => `${own},${"543444331322"[at]}`).join("\n")}`,
  );
  const expected = lead.cli("agreement", table, "--scale", "0..5").gwet.coefficient;
  await showTab(lead, "Agreement");
  await lead.shows(".agreement tbody:first-of-type td:nth-child(3) b", expected.toFixed(3));
  await lead.find(".agreement-reading", "too few ratings");
  await lead.shows(".review-baseline b", ["0%", "100%", "100%", "100%"]);
  await lead.find(".review-dispute", "Holistic quality");
  lead.keepScreen("agreement");

  lead.press("ctrl+0");
  await lead.find(".overview-next", "Accept 1 item that passed");
  lead.keepScreen("overview");
  await lead.click(".overview-figure", "For Ava to mend: 2");
  await lead.find(".pane-bar output", "2 of 3 items");
  lead.press("ctrl+0");
  await lead.click(".overview-next button", "Decide");
  await lead.find(".review-verdict", "It has 1 suggestion");
  await showsGrey(lead, 0x40);
  lead.keepScreen("decide");
  lead.press("shift+a");
  await lead.click(".dialog .primary", "Accept");
  await lead.shows(".decide-row bdi", STEMS.slice(1));

  const mended = await receive(
    ava,
    await handOut(lead, "Ava", "p-Ava", { purpose: "To edit", goes: "with keys" }),
  );
  await answerAndMend(ava);
  await ava.kill();
  await merge(lead, mended, `${STEMS[1]} ${MENDED}`, "No, the moon.");
  await lead.shows(".question-stem", STEMS[2]);
  await lead.find(".decide-actions .primary", "Accept anyway…");
  lead.press("Return");
  await lead.find(".dialog", "got 1, and needs 3");
  lead.keepScreen("accept anyway");
  lead.press("Escape");
  await lead.shows(".overlay", []);
  lead.press("x");
  await lead.shows(".question-stem", MENDED);
  lead.press("y");
  await lead.find(".review-views [aria-pressed=true]", "Original");
  lead.press("y");
  await lead.shows(".question-stem", STEMS[1]);
  lead.keepScreen("earlier");
  lead.press("ctrl+0");
  await lead.click(".overview-next button", "Draw a round…");
  await drawRound(lead, "Ann, Bo");
  await lead.find(".review-round", "0 of 1 item rated");

  hers = await receive(ann, await handOut(lead, "Ann", "p-Ann-2", { goes: "2 comments" }));
  await showTab(ann, "Inbox");
  await ann.find(".said + .said", "No, the moon.");
  await ann.find(".suggestions", "Accepted");
  ann.keepScreen("answered");
  ann.press("Return");
  await ann.find(".empty", "Nothing is new for you");
  await showTab(ann, "Rate");
  const rateAgain = async (rater) => {
    await rater.find(".review-change", `${STEMS[1]} ${MENDED}`);
    await score(rater, "5555");
    rater.press("ctrl+Return");
    await rater.find(".empty", "You have rated the item");
    await rater.kill();
  };
  await rateAgain(ann);
  his = await receive(bo, forBo("p-Bo-2"));
  await rateAgain(bo);
  for (const file of [hers, his]) await merge(lead, file, "finished 1 rating");
  await lead.find(".review-round", "1 of 1 item rated");
  await showTab(lead, "Decide");
  await lead.find(".review-verdict", "Passed");
  lead.press("Return");
  await lead.find(".empty", "No item is undecided");

  lead.press("ctrl+0");
  await lead.find(".overview-next", "Export 2 items");
  const exported = join(lead.home, "out.jsonl");
  await lead.click(".overview-next button", "Export…");
  await lead.shows(".export-count", "2 items");
  await lead.click(".dialog .primary", "Export…");
  await lead.chooseFile("Export the benchmark", exported);
  await lead.find(".notice", "Exported 2 items");
  const rows = String(readFileSync(exported)).trim().split("\n").map(JSON.parse);
  assert.deepEqual(
    rows.map(({ question }) => question),
    [STEMS[0], MENDED],
  );
  assert.deepEqual(await lead.texts(".notice.error"), []);
});

test("no screen of a fresh packet shows a key, and undo reopens no blind answer", async (t) => {
  const desk = await deskOf(t, "Lead");
  const { project, film } = makeProject(desk);
  addItems(desk, project);
  const folder = join(desk.home, "packet");
  const packet = desk.cli("packet", project, folder, "--for", "Ann").project;
  rmSync(film);
  await desk.launch(packet);
  await desk.find(".review-whose", "Ann");

  /** No option is marked as a key, or set apart from the others in any way. */
  const showsNoKey = async (screen) => {
    const [marked, page] = await desk.look(() => [
      document.querySelectorAll("[data-key]").length,
      document.body.innerHTML.replace(/<kbd>\d<\/kbd>/g, ""),
    ]);
    const looks = OPTIONS.map(
      (option) => page.match(new RegExp(`<[^<]*<[^<]*\\b${option}\\b[^>]*>[^>]*>`, "g")) ?? [],
    );
    const alike = new Set(looks.map((found, at) => found.join().replaceAll(OPTIONS[at], "")));
    assert.deepEqual([marked, alike.size], [0, 1], screen);
  };
  await desk.shows(".review-stem", STEMS[0]);
  desk.keepScreen("fresh packet");
  desk.press(..."0123456789ei".split("").map((key) => `ctrl+${key}`), "ctrl+m", "ctrl+k");
  await desk.find(".palette-list .menu-item");
  const commands = await desk.texts(".palette-list .menu-item .grow");
  assert.ok(
    commands.includes("History Project") &&
      !commands.some((title) => /^(Go to|Export|Import|Merge|Search)/.test(title)),
    commands.join(),
  );
  desk.press("Escape");
  await desk.shows(".overlay", []);
  assert.deepEqual(await desk.texts(".workspace-tab"), []);
  await desk.shows(".tab-bar nav button", ["Rate", "Inbox"]);
  for (const title of ["History", "Show all keys", "Set your name", "Models", "Show the log"]) {
    await desk.command(title);
    await desk.find(".dialog");
    await showsNoKey(title);
    desk.press("Escape");
    await desk.shows(".overlay", []);
  }
  await showTab(desk, "Inbox");
  await showsNoKey("Inbox");
  await showTab(desk, "Rate");
  for (const [at, key] of [
    [0, "Down"],
    [1, "Down"],
    [2, "Up"],
    [1, "Up"],
  ]) {
    await desk.shows(".review-stem", STEMS[at]);
    await showsNoKey(STEMS[at]);
    desk.press(`alt+${key}`);
  }

  await answerBlind(desk, 0, async (stage) => assert.deepEqual(await desk.texts("[data-key]"), [], stage));
  await assert.rejects(showsNoKey("the key, once it may show"));
  desk.press("ctrl+z");
  await desk.find(".notice", "nothing to undo");
  await desk.find(".question-options [data-key]");

  rmSync(join(folder, "evidence"), { recursive: true });
  desk.press("alt+Down");
  await desk.shows(".review-stem", STEMS[1]);
  desk.press("0");
  await desk.find(".empty", "can’t be rated yet");
  await desk.find(".review-actions button[disabled]", "I can't tell");
  desk.keepScreen("missing clip");
});

test("a lead settles a conflict, and decides with the keys of the fix queue", async (t) => {
  const lead = await deskOf(t, "Lead");
  const { project } = makeProject(lead);
  const rows = join(lead.home, "rows.csv");
  const write = (file, stem, author) => {
    writeFileSync(rows, `id,question,A,B,answer\nq9,${stem},So,Thus,A\n`);
    lead.cli("import", file, rows, "--update", "--author", author);
  };
  const copy = join(lead.home, "copy.clipwright");
  write(project, "Whose question?", "Lead");
  lead.cli("copy", project, copy);
  write(project, "Her question?", "Ann");
  write(copy, "His question?", "Bo");
  lead.cli("review", "mark", project, "in-review", "q9");
  await lead.launch(project);
  await lead.find("button", "Review");
  await merge(lead, copy, "Whose question? His question?");
  await lead.find(".conflict-sides", "Ann");
  const sides = await lead.texts(".conflict-text");
  assert.deepEqual(sides.toSorted(), ["Her question?", "His question?"]);
  lead.press("2");
  await lead.find(".empty", "No conflicts");

  const has = (status) => until(() => lead.cli("review", "list", project, status).length === 1);
  const inHand = () => lead.shows(".review-outcome .question-stem", sides[1]);
  await showTab(lead, "Decide");
  await inHand();
  lead.press("x");
  await has("rejected");
  await lead.find(".empty", "No item is undecided");
  lead.press("Prior");
  await inHand();
  lead.press("r");
  await has("undecided");
  await lead.find(".empty", "No item is rejected");
  lead.press("Next");
  await inHand();
  lead.press("e");
  await lead.shows(".stem textarea:focus", sides[1]);
  lead.press("Escape", "Escape");
  await inHand();
  lead.press("Return");
  await has("accepted");
});
