// Covers, the preview and exports of evidence, in the real window.

import assert from "node:assert/strict";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, until } from "./harness.mjs";

/** A project with a light grey film and an item for each span, open on its first item. */
async function openFirstItem(t, spans) {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const [project, film, items, cues] = ["p.clipwright", "film.mp4", "items.jsonl", "film.srt"].map((name) =>
    join(desk.home, name),
  );
  const sources =
    "-v error -f lavfi -i color=0xc0c0c0:s=320x180:r=25 -f lavfi -i sine -t 20 -preset ultrafast";
  desk.run("ffmpeg", ...sources.split(" "), film);
  writeFileSync(cues, "1\n00:00:01,200 --> 00:00:01,700\nHello\n");
  const item = ([start, end], at) => ({
    id: `q${at}`,
    question: at === 1 ? "Which colour?" : `Why ${at}?`,
    options: ["So", "Thus"],
    answer: ["A"],
    media: "film.mp4",
    start_ns: start * 1e9,
    end_ns: end * 1e9,
  });
  writeFileSync(items, spans.map((span, at) => JSON.stringify(item(span, at))).join("\n"));
  desk.cli("new", project);
  desk.cli("transcript", "attach", project, film, cues);
  desk.cli("import", project, items);
  await desk.launch(project);
  await desk.find("button", "Items");
  desk.press("ctrl+3");
  await desk.find("main", "Why 0?");
  desk.press("Return");
  await desk.find(".evidence-tools button:not([disabled])", "Cover");
  return desk;
}

/** Ten by ten cells of grey, as rows of "#" for black and "." for the rest. */
function map(grey) {
  return [...grey]
    .map((level) => (level < 70 ? "#" : "."))
    .join("")
    .match(/.{10}/g);
}

test("covers are drawn by keys and pointer, previewed, exported and undone", async (t) => {
  const desk = await openFirstItem(t, [[1, 2]]);
  await desk.shows("[data-testid=narration]", "Cues are not marked.");
  await desk.click(".checkbox", "no narrator");
  await desk.shows("[data-testid=narration]", "No narration here.");

  desk.press("shift+p");
  await desk.find(".cover-picture img");
  const tenTimes = (key) => Array(10).fill(key);
  desk.press("n", "n", "Delete", ...tenTimes("Down"), ...tenTimes("shift+Left"));
  await desk.find(".cover", "70% by 20%, 10% from the left and 80% from the top");
  const { x, y, width, height } = await desk.find(".cover-layer");
  const at = (across, down) => ["mousemove", Math.round(x + across * width), Math.round(y + down * height)];
  desk.run("xdotool", ...at(0.7, 0.3), "mousedown", 1, ...at(0.6, 0.2), "sleep", 0.2, ...at(0.5, 0.1));
  desk.run("xdotool", "sleep", 0.2, "mouseup", 1);
  await desk.find(".cover", "Cover 2");
  desk.press("Return");
  await desk.find(".evidence-tools button", "2 covers");

  const [clear, title, lowerThird] = ["..........", ".....##...", ".#######.."];
  const expected = [clear, title, title, clear, clear, clear, clear, clear, lowerThird, lowerThird];
  desk.press("p");
  await until(async () => {
    assert.deepEqual(map(desk.grey(await desk.find(".dialog [data-testid=picture]"), "10x10")), expected);
    return true;
  });

  desk.press("ctrl+shift+e");
  await desk.find(".dialog", "This item");
  desk.press("Return");
  await desk.find(".notice", "Exported 1 file");
  const clip = join(desk.home, "p evidence/clip/q0.mp4");
  const frames = desk.run(
    "ffmpeg",
    "-i",
    clip,
    ..."-vf scale=10:10:flags=area -pix_fmt gray -f rawvideo -".split(" "),
  );
  assert.deepEqual(map(frames), Array(25).fill(expected).flat());

  desk.press("ctrl+z");
  await desk.find(".evidence-tools button", "Cover");
});

test("a batch can be cancelled and goes on from there; the table chooses its items", async (t) => {
  const desk = await openFirstItem(t, [[0, 1], [1, 2], ...Array(4).fill([0, 8])]);
  desk.cli("narrator", join(desk.home, "p.clipwright"), "--none");
  const folder = join(desk.home, "p evidence/clip");
  const exportFrom = async (scope) => {
    desk.press("ctrl+shift+e");
    await desk.find(".dialog", scope);
    desk.press("Return");
  };
  const search = async (text, shown) => {
    await desk.click("input", "Search the items");
    desk.press("ctrl+a", "BackSpace");
    if (text) desk.type(text);
    await desk.shows("main output", shown);
  };

  desk.press("ctrl+3");
  await search("colour", "1 of 6 items");
  await exportFrom("The 1 item that the table shows");
  await desk.find(".notice", "Exported 1 file");
  assert.deepEqual(readdirSync(folder), ["q1.mp4"]);

  await search("", "6 items");
  await exportFrom("All items");
  await until(() => existsSync(join(folder, "q0.mp4")));
  await desk.find(".job button");
  // From the page, since the pointer might not get there before a fast machine has finished.
  await desk.look(() => document.querySelector(".job button").click());
  await desk.find(".notice", "The export was stopped");
  const finished = readdirSync(folder).map((name) => [name, statSync(join(folder, name)).mtimeMs]);
  assert.ok(finished.length < 6);

  await exportFrom("All items");
  await desk.find(".notice", `; ${finished.length} needed no change.`);
  await until(() => readdirSync(folder).length === 6);
  for (const [name, time] of finished) assert.equal(statSync(join(folder, name)).mtimeMs, time);
});
