import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, until } from "./harness.mjs";

const FILM = join(import.meta.dirname, "../../assets/demo/demo.mp4");

async function openDemo(t) {
  const desk = await desktop(t);
  const project = join(desk.home, "demo.clipwright");
  desk.cli("new", project, "--demo");
  await desk.launch(project);
  await desk.shows("[data-testid=frame-number]", "336");
  await desk.find(".cue[data-marked]");
  return { desk, project };
}

test("options are added, moved, labelled and removed by keyboard, and an old version comes back", async (t) => {
  const { desk, project } = await openDemo(t);
  desk.press("n");
  await desk.find(".dialog", "the same span");
  desk.press("ctrl+Return");
  await desk.shows(".stem textarea", "");
  await desk.shows(".editor-foot .badge", "Draft");
  desk.type("<b>Why?</b>\none\ntwo\nthree");
  desk.press("alt+Return");
  await desk.shows(".option textarea", ["one", "two", "three", "", ""]);
  desk.type("extra");
  desk.press("alt+shift+Up");
  await desk.shows(".option textarea", ["one", "two", "extra", "three", ""]);
  desk.press("alt+y");
  await desk.click(".strategy-choice", "Scope error");
  await desk.find(".strategy-note", "Scope error");
  await desk.click(".option:nth-child(2) textarea");
  await desk.shows(":focus", "two");
  desk.press("alt+BackSpace", "alt+0", "alt+3", "ctrl+Return");

  const written = () => desk.cli("items", project).at(-1);
  await until(() => !written().draft);
  assert.equal(written().stem, "<b>Why?</b>");
  assert.deepEqual(written().options, [
    { text: "one", key: true },
    { text: "extra", key: false },
    { text: "three", key: true },
  ]);

  await desk.click(".item-entry", "<b>Why?</b>");
  await desk.find(".editor");
  desk.press("ctrl+shift+h");
  await desk.find(".version[data-focused]");
  desk.press("End");
  await desk.find(".version[data-selected]", "New item");
  await desk.click("button", "Restore this version");
  await desk.shows(".stem textarea", "");
});

test("while an edit is saved, the editor never shows what it replaced", async (t) => {
  const { desk, project } = await openDemo(t);
  await desk.click(".option:nth-child(2) textarea");
  const before = await desk.texts(".option textarea");
  await desk.shows(":focus", before[1]);
  // A key that is pressed in such a moment would act on the wrong option.
  await desk.look(() => {
    const list = document.querySelector(".options");
    window.lengths = [];
    new MutationObserver(() => window.lengths.push(list.children.length)).observe(list, { childList: true });
  });
  const operations = desk.cli("log", project).length;
  desk.press("alt+BackSpace");
  await until(() => desk.cli("log", project).length > operations);
  // The undo waits for the save, so what it shows comes after anything that the save showed.
  desk.press("Escape", "ctrl+z");
  await desk.find(".notice", "Undid");
  await desk.shows(".option textarea", before);
  assert.deepEqual(await desk.look(() => window.lengths), [before.length - 1, before.length]);
});

test("cues are corrected, split, merged, shifted, found and exported, and a clip is captioned", async (t) => {
  const { desk } = await openDemo(t);
  await desk.click(".cue", "First, a place.");
  await desk.shows(".cue[aria-current=true] .cue-text", "First, a place.");
  desk.press("F2");
  await desk.find(".docked-editor");
  // As an input method enters it: xdotool has no keys for these letters.
  await desk.look(() => {
    document.activeElement.select();
    document.execCommand("insertText", false, "שלום עולם");
  });
  await desk.shows(".cue textarea", "שלום עולם");
  await desk.look(() => document.activeElement.setSelectionRange(4, 4));
  desk.press("alt+s");
  await desk.shows(".cue textarea", "עולם");
  desk.press("alt+m");
  await desk.find(".cue", "עולם Comma and full stop");

  await desk.click("button", "More for the transcript");
  await desk.click(".menu-item", "Shift or stretch");
  await desk.find(".dialog input");
  desk.press("ctrl+a");
  desk.type("10");
  await desk.shows(".dialog input", ["10", "100"]);
  await desk.click(".dialog button", "Retime");
  await desk.find(".cue", "0:13שלום");
  await desk.click("button", "More for the transcript");
  await desk.click(".menu-item", "Export as SRT");
  const srt = join(desk.home, "out.srt");
  await desk.chooseFile("Export the transcript", srt);
  await until(() => assert.match(readFileSync(srt, "utf8"), /\n2\n00:00:13,\d+ --> [\d:,]+\nשלום\n/) ?? true);
  desk.press("ctrl+z");

  desk.press("ctrl+t");
  await desk.find(".dialog input");
  desk.type("MOONLIGHT");
  await desk.shows(".dialog input", "MOONLIGHT");
  await desk.find(".dialog p", "1 cue");
  await desk.click(".dialog .menu-item", "The rest is moonlight");
  await desk.shows(".cue[aria-current=true] .cue-text", "The rest is moonlight.");

  desk.press("q");
  await desk.find(".docked-editor", "Caption of clip 3");
  desk.press("F2");
  desk.type("Cold blue\t");
  await desk.shows(".clip-caption", "Cold blue");
  desk.press("Escape", "x", "n");
  await desk.find(".evidence", "Clip 3");
});

test("a chart filters the table, and what it shows is edited in one step", async (t) => {
  const { desk, project } = await openDemo(t);
  desk.press("ctrl+3");
  await desk.find(".item-table");
  desk.press("s");
  await desk.click("[aria-label=Category] .bar", "lighting type");
  await desk.shows("output", "2 of 15 items");
  desk.press("ctrl+a");
  await desk.find(".selection-bar", "2 items selected");
  desk.press("e");
  await desk.click(".dialog input");
  desk.type("night");
  await desk.shows(".dialog input", "night");
  await desk.click(".dialog button", "Change 2 items");
  await desk.shows(".item-tags", ["night", "night"]);
  assert.equal(desk.cli("log", project)[0].label, "Edit 2 items");

  desk.press("ctrl+f");
  desk.type("moonlight firelight");
  await desk.shows("output", "1 of 15 items");
  desk.press("Return", "Return");
  await desk.find(".item-bar", "Item 1 of 1");
});

test("a download brings its details and transcript, is vetted, and is found again after a move", async (t) => {
  const desk = await desktop(t);
  const [before, after] = [join(desk.home, "downloads"), join(desk.home, "archive")];
  mkdirSync(before);
  copyFileSync(FILM, join(before, "essay.mp4"));
  writeFileSync(
    join(before, "essay.info.json"),
    JSON.stringify({ title: "On light", uploader: "A channel", license: "CC BY" }),
  );
  writeFileSync(join(before, "essay.en.srt"), "1\n00:00:01,000 --> 00:00:02,000\nLook at the window.\n");

  await desk.launch(join(before, "essay.mp4"));
  await desk.shows("[data-testid=frame-number]", "0");
  await desk.click("button", "Attach essay.en.srt");
  await desk.shows(".cue-text", "Look at the window.");
  desk.press("ctrl+1");
  await desk.shows(".source-details .field input", ["", "On light", "A channel", "", "CC BY", ""]);
  await desk.find(".step[aria-current]", "Vet the source");
  desk.press("y");
  await desk.find(".step[aria-current]", "Mark the narrator");

  await desk.kill();
  renameSync(before, after);
  await desk.launch();
  await desk.click(".recent button", "Untitled");
  // It opens where it was left, unless the kill came before the web view had stored that.
  await desk.click(".workspace-tab", "Library");
  await desk.click(".trouble button", "Find it");
  await desk.chooseFile("Find missing media", `${after}/`);
  await desk.find(".notice", "Found 1 file; 0 still missing");
  await desk.shows(".trouble", []);
});
