import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { desktop, until } from "./harness.mjs";
import { modelServer, startByKey } from "./modelServer.mjs";

const DEMO = resolve(import.meta.dirname, "../../assets/demo/demo");

test("from an endpoint to proposals, decided by key, and on to a run", async (t) => {
  const [desk, model] = await Promise.all([desktop(t, { width: 1280, height: 720 }), modelServer(t)]);
  const project = join(desk.home, "essay.clipwright");
  desk.cli("new", project);
  desk.cli("transcript", "attach", project, `${DEMO}.mp4`, `${DEMO}.vtt`);
  desk.cli("transcript", "mark", project, `${DEMO}.mp4`, "narrator", "--all");
  await desk.launch(project);

  await desk.click(".workspace-tab", "Assistant");
  await desk.click(".empty button", "Set the endpoint");
  await desk.click("label", "Address");
  // Only typed: nothing connects before it is saved and tested.
  desk.type("models.example.com");
  await desk.find(".leaves-the-machine", "models.example.com is not on this machine");
  desk.press("ctrl+a");
  desk.type(model.address);
  await desk.shows(".leaves-the-machine", []);
  await desk.shows("input:focus", model.address);
  desk.press("Return");
  await desk.find(".connection", "test-model answers");
  await desk.find(".badge", "On this machine");

  desk.press("Escape", "1");
  await desk.find(".work-row", "Not screened");
  await startByKey(desk, "s");
  await desk.find(".work-row", "For vetting0.80");
  desk.press("y");
  await desk.find(".work-row", "Admitted");

  // Nine requests make three items. The job is cancelled after four, and the window is then killed.
  model.asked.length = 0;
  model.stallAt = 4;
  await startByKey(desk, "d");
  await desk.find(".job", "item 2 of 3");
  await until(() => model.asked.length === 4);
  await desk.click(".job button", "Cancel");
  await desk.find(".unfinished-job", "Unfinished: Drafting");
  await desk.shows(".notice.error", []);
  await desk.kill();
  model.stallAt = Number.POSITIVE_INFINITY;
  await desk.launch(project);
  await desk.click(".workspace-tab", "Assistant");
  await desk.click(".unfinished-job button", "Resume");
  await desk.find(".notice", "Drafted 3 proposals");
  assert.equal(model.asked.length, 9);

  desk.press("2");
  await desk.find(".proposal", "Model-drafted by test-model, with question v1");
  desk.press("d");
  await desk.find(".dialog", "Drafting 1 item again");
  desk.press("Escape");
  await desk.shows(".dialog", []);
  desk.press("x");
  await desk.find(".proposal", "shot q4");
  desk.press("Return");
  await desk.find(".proposal", "shot q7");
  desk.press("e");
  await desk.find("textarea:focus");
  desk.press("ctrl+a");
  desk.type("Why does the camera lean in?");
  desk.press("ctrl+shift+a");
  await desk.click(".suggestions .checkbox", "w10x1");
  await desk.click(".dialog button", "Close");
  await desk.shows(".dialog", []);
  desk.press("ctrl+shift+a");
  await desk.find(".suggestions .checkbox[data-selected]", "w10x1");
  assert.equal(model.asked.length, 10, "the model is not asked again");
  await desk.click(".dialog button", "Add 1 distractor");
  await until(async () => (await desk.texts(".option textarea")).includes("Wrong reading w10x1"));
  await desk.shows(".dialog", []);
  desk.press("ctrl+Return");
  await desk.find(".proposal", "lean in");
  desk.press("Return");
  await desk.find(".empty", "No proposals are waiting");
  assert.deepEqual(
    desk.cli("items", project).map(({ stem, options }) => [stem, options.length]),
    [
      ["Why does the camera move in shot q4?", 5],
      ["Why does the camera lean in?", 5],
    ],
  );

  desk.press("4");
  await desk.click(".prompt-text");
  desk.type(" Be brief.");
  await desk.click("button", "Save as version 2");
  await desk.find(".listed", "question v2");

  await desk.click("nav button", "Evaluate");
  await desk.click("button", "Freeze the items");
  await desk.find(".select", "2 questions");
  await desk.click(".assistant-page .primary", "Run");
  await desk.find(".notice", "Stored 2 replies");
  assert.equal(desk.cli("runs", "list", project).length, 1);
});
