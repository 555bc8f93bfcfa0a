// A dialog that is closed keeps what was entered in it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, until } from "./harness.mjs";

const FIELD = ".dialog .input input:not([inputmode])";

async function openDemo(t) {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const project = join(desk.home, "demo.clipwright");
  desk.cli("new", project, "--demo");
  await desk.launch(project);
  await desk.find(".editor");
  return { desk, project };
}

const gone = (desk) => desk.shows(".overlay", []);

async function closeBy(desk, way) {
  if (way === "Esc") desk.press("Escape");
  else if (way === "a click outside") desk.run("xdotool", "mousemove", 20, 400, "click", 1);
  else await desk.click(".dialog button", way);
  await gone(desk);
}

test("a reason comes back for the same item, however the dialog was closed, until it is submitted", async (t) => {
  const { desk, project } = await openDemo(t);
  const waive = async (shown) => {
    desk.press("w");
    await desk.shows(".dialog input:focus", shown);
  };
  desk.press("ctrl+4");
  await desk.find("[data-testid=queue-place]", "1 of");
  let reason = "";
  for (const way of ["Esc", "Close", "Cancel"]) {
    await waive(reason);
    desk.press("End");
    desk.type(way);
    reason += way;
    await desk.shows(".dialog input", reason);
    await closeBy(desk, way);
  }
  desk.press("Next");
  await desk.find(".side-list li:nth-child(2) [aria-current=true]");
  await waive("");
  await closeBy(desk, "Esc");
  desk.press("Prior");
  await desk.find(".side-list li:first-child [aria-current=true]");
  await waive(reason);
  await desk.find(".dialog-earlier", "As you left it");
  desk.press("Return");
  await gone(desk);
  assert.equal(desk.cli("checks", project).rules.filter(({ waived }) => waived > 0).length, 1);

  const retime = async (seconds) => {
    await desk.command("Shift or stretch");
    await desk.shows(".dialog input:focus", seconds);
  };
  desk.press("ctrl+2");
  await desk.find(".editor");
  // A number is kept although its field never lost the focus.
  await retime("0");
  desk.press("ctrl+a", "2");
  await closeBy(desk, "Esc");
  await retime("2");
  desk.press("ctrl+a", "3", "ctrl+Return");
  await gone(desk);
  await retime("0");
  assert.deepEqual(await desk.texts(".dialog-earlier"), []);
});

test("the other dialogs keep their text too, and another project starts afresh", async (t) => {
  const { desk } = await openDemo(t);
  const open = async (title) => {
    await desk.command(title);
    await desk.find(FIELD);
  };
  desk.press("ctrl+5");
  await desk.find("button", "Rubric…");
  for (const [title, way] of [
    ["Search all transcripts", "a click outside"],
    ["Set your name", "Esc"],
    ["Hand out a work packet", "Close"],
    ["Export the benchmark", "Close"],
    ["Export evidence", "Esc"],
    ["Draw a round", "Esc"],
    ["Edit the rubric", "Esc"],
  ]) {
    await open(title);
    await desk.click(FIELD);
    desk.press("ctrl+a");
    desk.type("Kept");
    await desk.shows(".dialog input:focus", "Kept");
    await closeBy(desk, way);
    await open(title);
    assert.equal((await desk.texts(FIELD))[0], "Kept", title);
    await closeBy(desk, "Close");
  }

  await open("Edit the rubric");
  await desk.click(".dialog-earlier button", "Reset");
  await desk.shows(".dialog-earlier", []);
  assert.ok(!(await desk.texts(FIELD)).includes("Kept"));
  await closeBy(desk, "Close");

  await desk.command("Close the project");
  await desk.click(".recent button", "demo");
  await desk.find(".top-bar");
  await open("Hand out a work packet");
  await desk.shows(FIELD, "");
});

test("a dialog's field has its own undo, which stops there, and only a field has a menu", async (t) => {
  const { desk } = await openDemo(t);
  await desk.look(() =>
    addEventListener("contextmenu", (event) => (window.hasMenu = !event.defaultPrevented)),
  );
  await desk.pointAt("[data-testid=picture]");
  desk.run("xdotool", "click", 3);
  await until(() => desk.look(() => window.hasMenu === false));

  await desk.click(".notes textarea");
  desk.press("ctrl+a");
  desk.type("A note");
  await desk.shows(".notes textarea", "A note");
  desk.press("ctrl+t");
  await desk.find(`${FIELD}:focus`);
  desk.type("lamp");
  desk.press("ctrl+z");
  await desk.shows(FIELD, "");
  desk.press("ctrl+z", "ctrl+z");
  desk.type("light");
  await desk.shows(FIELD, "light");
  await desk.shows(".notes textarea", "A note");

  await desk.pointAt(FIELD);
  desk.run("xdotool", "click", 3);
  await until(() => desk.look(() => window.hasMenu));
});
