// Starting, listing and abandoning long work. The model server never answers, so a job runs until it is stopped.

import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { data, desktop, needsData, until } from "./harness.mjs";
import { modelServer, startByKey } from "./modelServer.mjs";

const DEMO = resolve(import.meta.dirname, "../../assets/demo/demo");

async function atTheSources(t) {
  const [desk, model] = await Promise.all([desktop(t, { width: 1280, height: 720 }), modelServer(t)]);
  const project = join(desk.home, "essay.clipwright");
  desk.cli("new", project);
  desk.cli("transcript", "attach", project, `${DEMO}.mp4`, `${DEMO}.vtt`);
  desk.cli("assist", "endpoint", model.address, "--model", "test-model");
  model.stallAt = 0;
  await desk.launch(project);
  await desk.click(".workspace-tab", "Assistant");
  await desk.find(".work-row", "Not screened");
  return { desk, model };
}

test("stray typing starts no job, and jobs are listed in every workspace and cancelled singly", async (t) => {
  const { desk, model } = await atTheSources(t);
  for (const [letter, job, next] of [
    ["s", "Screening", "space"],
    ["c", "Captioning", "Return"],
    ["d", "Drafting items for", "Escape"],
  ]) {
    desk.press(letter);
    await desk.find(".dialog", `${job} every source that needs it, with test-model`);
    desk.press(next);
    await desk.shows(".dialog", []);
  }
  assert.equal(model.requests, 0);

  for (const key of ["s", "c", "d"]) await startByKey(desk, key);
  await until(() => model.requests > 0);
  desk.press("ctrl+1");
  await desk.find(".card");
  await desk.click(".job button", "Cancel: Captioning");
  await desk.shows(".job[data-state=waiting] .job-title", "Drafting items for every source that needs it");
  await desk.click(".job[data-state=running] button", "Cancel: Screening");
  await desk.shows(".job", []);
});

test("leaving the project or quitting during a job asks first, and names the job", async (t) => {
  const { desk } = await atTheSources(t);
  const asks = async (question) => {
    await desk.shows(".dialog h2", question);
    await desk.find(".unfinished-jobs", "Screening");
  };
  const keepWorking = async () => {
    await desk.click(".dialog button", "Keep working");
    await desk.shows(".dialog", []);
    await desk.find(".job[data-state=running]", "Screening");
    await desk.shows(".project-name", "essay");
  };
  await startByKey(desk, "s");
  await desk.command("Open the demo");
  await asks("Stop the job and open another project?");
  await keepWorking();
  desk.askToClose();
  await asks("Stop the job and quit?");
  await keepWorking();

  await desk.command("Close the project");
  await asks("Stop the job and close the project?");
  await desk.click(".dialog .primary");
  await desk.find(".welcome");
  assert.deepEqual(await desk.texts(".job"), []);

  await desk.click(".recent button", "essay");
  await desk.find(".work-row");
  await startByKey(desk, "s");
  await desk.find(".job[data-state=running] progress");
  desk.askToClose();
  await asks("Stop the job and quit?");
  await desk.click(".dialog .primary");
  await until(() => !desk.isOpen());
});

test("once its jobs have ended, the window closes without a question", async (t) => {
  const { desk } = await atTheSources(t);
  await startByKey(desk, "s");
  await desk.click(".job button", "Cancel");
  await desk.shows(".job", []);
  desk.askToClose();
  await until(() => !desk.isOpen());
});

test("two jobs run at once, and each is cancelled alone", needsData, async (t) => {
  const [desk, model] = await Promise.all([desktop(t, { width: 1280, height: 720 }), modelServer(t)]);
  const [project, long] = ["p.clipwright", "long.wav"].map((name) => join(desk.home, name));
  desk.run("ffmpeg", "-v", "error", "-stream_loop", 300, "-i", data("media/jfk.wav"), "-c", "copy", long);
  desk.cli("transcript", "make", data("media/jfk.wav"), "--model", "openai/whisper-tiny");
  desk.cli("new", project);
  desk.cli("transcript", "attach", project, `${DEMO}.mp4`, `${DEMO}.vtt`);
  desk.cli("media", "add", project, long);
  desk.cli("assist", "endpoint", model.address, "--model", "test-model");
  model.stallAt = 0;
  await desk.launch(project);
  await desk.click(".workspace-tab", "Library");
  await desk.click(".card", "long");
  desk.press("Return");
  await desk.find("section", "No transcript");
  desk.press("shift+w");
  await desk.click(".speech-choice", "Whisper tiny");
  desk.press("Return");
  await desk.find(".job", "Transcribing");
  await desk.click(".workspace-tab", "Assistant");
  await desk.find(".work-row", "Not screened");

  const running = ".job[data-state=running] .job-title";
  const [speech, screening] = ["Transcribing long.wav", "Screening every source that needs it"];
  for (const [cancelled, left] of [
    [screening, speech],
    [speech, screening],
  ]) {
    await startByKey(desk, "s");
    await desk.shows(running, [speech, screening]);
    await desk.click(".job button", `Cancel: ${cancelled}`);
    await desk.shows(".job .job-title", left);
    await desk.shows(running, left);
  }
});
