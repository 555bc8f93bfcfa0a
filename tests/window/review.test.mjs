// A team that works on separate files, in the real window.

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, until } from "./harness.mjs";

const SCREEN = { width: 1280, height: 720 };
const STEMS = ["Why is it light?", "Why is it dark?"];

/** The film is light for two seconds and then dark, and each item's evidence is in one part. */
function makeProject(desk) {
  const [project, film, items] = ["p.clipwright", "film.mp4", "items.jsonl"].map((name) =>
    join(desk.home, name),
  );
  const picture = "color=0xc0c0c0:s=160x90:r=25,drawbox=c=0x404040:t=fill:enable='gte(t,2)'";
  desk.run(
    "ffmpeg",
    "-v",
    "error",
    "-f",
    "lavfi",
    "-i",
    picture,
    ..."-f lavfi -i sine -t 4".split(" "),
    film,
  );
  const item = (question, at) => ({
    id: `q${at}`,
    question,
    options: ["Day", "Night", "Fog"],
    answer: ["AB"[at]],
    media: "film.mp4",
    start_ns: at * 2e9,
    end_ns: at * 2e9 + 1e9,
  });
  writeFileSync(items, STEMS.map((stem, at) => JSON.stringify(item(stem, at))).join("\n"));
  desk.cli("new", project);
  desk.cli("media", "add", project, film);
  desk.cli("import", project, items);
  return { project, film };
}

async function openReview(desk, project) {
  await desk.launch(project);
  await desk.find("button", "Review");
  desk.press("ctrl+5");
}

async function showsGrey(desk, level) {
  await until(
    async () => Math.abs(desk.grey(await desk.find(".review-stage canvas"), "3x3")[4] - level) < 25,
  );
}

/** Wrong from the text, and right once there is a picture. */
async function rate(desk, at, scores, ...then) {
  await desk.shows(".review-stem", STEMS[at]);
  await desk.shows(".review-stages [aria-current]", "Text alone");
  assert.deepEqual(await desk.texts(".review-stage canvas, .question-options"), []);
  desk.press("3", "Return");
  await desk.shows(".review-stages [aria-current]", "One frame");
  await showsGrey(desk, [0xc0, 0x40][at]);
  assert.deepEqual(await desk.texts(".transport"), []);
  desk.press(String(at + 1), "Return");
  for (const [stage, volumes] of [
    ["No sound", 0],
    ["Everything", 1],
  ]) {
    await desk.shows(".review-stages [aria-current]", stage);
    await desk.find(".transport");
    await showsGrey(desk, [0xc0, 0x40][at]);
    await until(async () => (await desk.texts("[aria-label=Volume]")).length === volumes);
    desk.press("Return");
  }
  await desk.find(".question-options [data-key]", ["Day", "Night"][at]);
  desk.press(...scores, ...then, "ctrl+Return");
}

async function review(t, packet, name, scores, newStem) {
  const desk = await desktop(t, SCREEN);
  const folder = join(desk.home, "packet");
  cpSync(packet, folder, { recursive: true });
  const file = join(
    folder,
    readdirSync(folder).find((own) => own.endsWith(".clipwright")),
  );
  await openReview(desk, file);
  await desk.click("button", "I am…");
  await desk.click("[role=option]", name);
  await desk.find("button", "Assigned (2)");
  await rate(desk, 0, scores[0]);
  await rate(desk, 1, scores[1], "alt+6");
  await desk.find(".empty", "You have rated all 2 items");
  await desk.kill();

  const added = join(desk.home, "added.csv");
  for (const stem of ["Whose question?", newStem]) {
    writeFileSync(added, `id,question,A,B,answer\nq9,${stem},So,Thus,A\n`);
    desk.cli("import", file, added, "--update");
  }
  return file;
}

test("two reviewers rate one packet apart, and a lead merges, settles and reads the agreement", async (t) => {
  const lead = await desktop(t, SCREEN);
  const { project, film } = makeProject(lead);
  await openReview(lead, project);
  await lead.click("button", "Rubric…");
  await lead.click(".dialog input[inputmode]");
  lead.press("ctrl+a", "0", "Tab");
  await lead.click(".dialog button", "Save");
  await lead.click("nav button", "Rounds");
  await lead.click("button", "Draw round 1");
  await lead.find(".dialog input");
  lead.type("Ann, Bo\n");
  await lead.find(".review-round", "0 of 2 items rated");
  await lead.click("button", "Hand out…");
  await lead.click(".dialog input");
  lead.type("Ann\t");
  await lead.click("button", "Make the packet…");
  await lead.chooseFile("Choose where the packet goes", `${lead.home}/`);
  const packet = join(lead.home, "p-Ann");
  await until(() => existsSync(packet));
  // The reviewers have the packet's evidence and nothing else.
  rmSync(film);

  const returned = [
    await review(t, packet, "Ann", ["5443", "3321"], "Her question?"),
    await review(t, packet, "Bo", ["5434", "1322"], "His question?"),
  ];
  for (const file of returned) {
    await lead.click("button", "Merge…");
    await lead.chooseFile("Choose the files to merge", file);
    await lead.find(".merge-preview", "rating");
    lead.press("Return");
    await until(async () => (await lead.texts(".dialog")).length === 0);
  }
  await lead.find(".conflict-sides", "Ann");
  const sides = await lead.texts(".conflict-text");
  assert.deepEqual(sides.toSorted(), ["Her question?", "His question?"]);
  lead.press("2");
  await lead.find(".empty", "No conflicts");
  assert.equal(lead.cli("items", project).find(({ id }) => id === "q9").stem, sides[1]);

  const table = join(lead.home, "ratings.csv");
  writeFileSync(
    table,
    `Ann,Bo\n${[..."54433321"].map((score, at) => `${score},${"54341322"[at]}`).join("\n")}`,
  );
  const expected = lead.cli("agreement", table, "--scale", "0..5").gwet.coefficient;
  await lead.click("nav button", "Agreement");
  await lead.shows(".agreement tbody:first-of-type td:nth-child(3) b", expected.toFixed(3));
  await lead.shows(".review-baseline b", ["0%", "100%", "100%", "100%"]);
  await lead.find(".review-dispute", "Holistic quality");

  await lead.click("nav button", "Rounds");
  await lead.find(".review-round", "New: Weak distractor × 1");
  await lead.click("nav button", "Inbox");
  await lead.shows(".decide-row bdi", STEMS[1]);
  await lead.click("nav button", "Decide");
  await lead.click("button", "Accept 1 passed");
  await lead.click(".dialog .primary");
  await until(() => lead.cli("review", "list", project, "accepted")[0]?.id === "q0");

  // The keys are those of the fix queue and the proposals.
  const has = (status) =>
    until(() => lead.cli("review", "list", project, status).some(({ id }) => id === "q1"));
  const inHand = () => lead.shows(".decide-body .question-stem", STEMS[1]);
  await lead.shows(".dialog", []);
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
  await lead.shows(".stem textarea:focus", STEMS[1]);
  lead.press("Escape", "Escape");
  await inHand();
  lead.press("Return");
  await has("accepted");
});
