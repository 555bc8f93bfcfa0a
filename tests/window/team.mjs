// What the tests of review share: a film with items, and the steps of a lead and of a rater.

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { desktop, until } from "./harness.mjs";

export const STEMS = ["Why is it light?", "Why is it dark?", "Why is it grey?"];
export const OPTIONS = ["Day", "Night", "Fog"];
const GREYS = [0xc0, 0x40, 0x80];

export async function deskOf(t, name) {
  const desk = await desktop(t, { width: 1280, height: 720 });
  desk.env.USER = name;
  return desk;
}

/** The film has another grey every five seconds, and a frame rate at which times are not round. */
export function makeProject(desk) {
  const [project, film] = ["p.clipwright", "film.mp4"].map((name) => join(desk.home, name));
  const later = (grey, from) => `drawbox=c=0x${grey}:t=fill:enable='gte(t,${from})'`;
  const picture = `color=0xc0c0c0:s=160x90:r=24000/1001,${later("404040", 5)},${later("808080", 10)}`;
  desk.run(
    "ffmpeg",
    ..."-v error -f lavfi -i".split(" "),
    picture,
    ..."-f lavfi -i sine -t 15".split(" "),
    film,
  );
  desk.cli("new", project);
  desk.cli("media", "add", project, film);
  desk.cli("narrator", project, "--none");
  return { project, film };
}

/** Each one's evidence lies in one grey, and its key is the option with its own number. */
export function addItems(desk, project, ...flags) {
  const item = (question, at) => ({
    id: `q${at}`,
    question,
    options: OPTIONS,
    answer: ["ABC"[at]],
    media: "film.mp4",
    start_ns: at * 5e9 + 0.51e9,
    end_ns: at * 5e9 + 4.5e9,
  });
  const items = join(desk.home, "items.jsonl");
  writeFileSync(items, STEMS.map((stem, at) => JSON.stringify(item(stem, at))).join("\n"));
  desk.cli("import", project, items, ...flags);
}

/** Copies the packet to this person's home, and opens it there. Gives its project file. */
export async function receive(desk, packet) {
  const folder = join(desk.home, packet.split("/").at(-1));
  cpSync(packet, folder, { recursive: true });
  const file = join(
    folder,
    readdirSync(folder).find((own) => own.endsWith(".clipwright")),
  );
  await desk.kill();
  await desk.launch(file);
  return file;
}

export async function showTab(desk, title) {
  await desk.click(".tab-bar nav button", title);
  await desk.find(".tab-bar nav button[aria-current]", title);
}

export async function handOut(lead, name, folder, { purpose, goes }) {
  await lead.command("Hand out a work packet");
  await lead.click(".dialog input");
  lead.type(`${name}\t`);
  await lead.shows(".popover", []);
  if (purpose) await lead.click(".dialog .segmented button", purpose);
  await lead.find(".packet-contents li", goes);
  lead.keepScreen(`hand out ${folder}`);
  await lead.click("button", "Make the packet…");
  await lead.chooseFile("Choose where the packet goes", `${lead.home}/`);
  await lead.find(".notice", `/${folder}`);
  assert.ok(existsSync(join(lead.home, folder)));
  return join(lead.home, folder);
}

/** `lines` are texts that the preview must have. */
export async function merge(lead, file, ...lines) {
  lead.press("ctrl+m");
  await lead.chooseFile("Choose the files to merge", file);
  await lead.find(".dialog .primary:focus", "Merge");
  for (const line of lines) await lead.find(".merge-work", line);
  lead.keepScreen(`merge ${file.split("/").at(-2)}`);
  lead.press("Return");
  await lead.shows(".dialog", []);
}

export async function showsGrey(desk, level) {
  await until(
    async () => Math.abs(desk.grey(await desk.find(".review-stage canvas"), "3x3")[4] - level) < 25,
  );
}

/** Wrong from the text, and right once there is a picture. `atEachStage` may look around. */
export async function answerBlind(desk, at, atEachStage = async () => {}) {
  await desk.shows(".review-stem", STEMS[at]);
  for (const [stage, choice, transports, volumes] of [
    ["Text alone", (at + 1) % 3, 0, 0],
    ["One frame", at, 0, 0],
    ["No sound", at, 1, 0],
    ["Everything", at, 1, 1],
  ]) {
    await desk.shows(".review-stages [aria-current]", stage);
    await atEachStage(stage);
    if (stage === "Text alone") assert.deepEqual(await desk.texts(".review-stage canvas"), []);
    else await showsGrey(desk, GREYS[at]);
    await until(async () => (await desk.texts(".transport")).length === transports);
    await until(async () => (await desk.texts("[aria-label=Volume]")).length === volumes);
    desk.press(String(choice + 1));
    await desk.find(".review-options [aria-pressed=true]", OPTIONS[choice]);
    await desk.find(".review-actions .primary:not([disabled])");
    desk.press("Return");
  }
  await desk.find(".question-options [data-key]", OPTIONS[at]);
}

export async function score(desk, scores) {
  desk.press(...scores);
  await desk.shows(".review-scores [aria-pressed=true]", [...scores]);
}

export async function rate(desk, at, scores) {
  await answerBlind(desk, at);
  await score(desk, scores);
  desk.press("ctrl+Return");
}
