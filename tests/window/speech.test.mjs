import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { data, desktop, needsData, until } from "./harness.mjs";

const MODELS = ".speech-choice";

test(
  "a model is downloaded only once that is agreed to, and the transcript is one undo step",
  needsData,
  async (t) => {
    const desk = await desktop(t);
    desk.env.HF_HUB_CACHE = join(desk.home, "models");
    await desk.launch(data("media/jfk.wav"));
    await desk.find("section", "No transcript");

    desk.press("shift+w");
    await desk.find(`${MODELS}[data-selected][data-focused]`, "Whisper small");
    desk.press("Up", "Up");
    await desk.find(`${MODELS}[data-selected]`, "Whisper tiny");
    desk.press("Return");
    await desk.find(".dialog button[data-focused]", "Download 154 MB");
    assert.throws(() => desk.run("ls", desk.env.HF_HUB_CACHE));
    desk.press("Return");

    await desk.find(".job");
    // The download alone can outlast one wait.
    await until(() => until(async () => (await desk.texts(".job")).length === 0));
    await desk.find("section", "fellow Americans");
    desk.press("ctrl+z");
    await desk.find("section", "No transcript");
    desk.press("shift+w");
    await desk.find(`${MODELS}[data-selected]`, "154 MB, downloaded");
  },
);

test(
  "editing goes on while a long file is transcribed, and stopping changes nothing",
  needsData,
  async (t) => {
    const desk = await desktop(t);
    const long = join(desk.home, "long.wav");
    desk.run("ffmpeg", "-stream_loop", 300, "-i", data("media/jfk.wav"), "-c", "copy", long);
    desk.cli("transcript", "make", data("media/jfk.wav"), "--model", "openai/whisper-tiny");
    await desk.launch(long);
    await desk.find("section", "No transcript");

    desk.press("shift+w");
    await desk.click(MODELS, "Whisper tiny");
    desk.press("Return");
    await until(() => desk.look(() => document.querySelector(".job progress")?.value > 0));
    desk.press("n");
    await desk.find("textarea:focus");
    desk.type("Who speaks?");
    await desk.shows("textarea:focus", "Who speaks?");

    desk.press("Escape", "ctrl+k");
    await desk.find(".dialog input:focus");
    desk.type("Stop transcribing");
    desk.press("Return");
    await desk.find(".notice", "Cancelled");
    await desk.shows(".job", []);
    await desk.find("section", "No transcript");
  },
);
