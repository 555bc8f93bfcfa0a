import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../harness.mjs";
import { FRAME, withFootage } from "./footage.mjs";
import { GTK_MODULES, startInputMethod } from "./inputMethod.mjs";

async function watchWith(t, engine, gtkModule) {
  const footage = await withFootage(t);
  await startInputMethod(footage.desk, engine, gtkModule);
  await footage.watch();
  return footage;
}

/** Presses N, and composes `keys` before the new item is there, as a quick typist does. */
async function typeAhead(desk, keys) {
  await desk.look(() => {
    const [send, held] = [fetch, new Promise((resolve) => (window.release = resolve))];
    window.fetch = (...request) => held.then(() => send(...request));
  });
  desk.press("n");
  await desk.find(".type-ahead:focus");
  await typeOnceReady(desk, keys);
  await desk.look(() => window.release());
  await desk.find(".stem textarea");
}

/** The input method learns of the focus a moment after the page does. */
async function typeOnceReady(desk, keys) {
  await until(() => Number(desk.run("fcitx5-remote")) === 2);
  desk.type(keys);
}

for (const gtkModule of GTK_MODULES) {
  test(`Japanese is composed without a command being run, through GTK's ${gtkModule} module`, async (t) => {
    const { desk, items } = await watchWith(t, "anthy", gtkModule);
    desk.press("i", "period", "o");
    await desk.find("[data-testid=marks]", "0–1");

    await typeAhead(desk, "hika");
    // Space converts, and Enter takes the word.
    desk.type("ri \n");
    await desk.shows(".stem textarea:focus", "光");
    // Esc drops a word. In the list of candidates, the arrows move and a digit chooses.
    desk.type("ka");
    desk.press("Escape");
    desk.type("yama   ");
    desk.press("Down", "Up", "1");
    desk.type("ha\n");
    await desk.shows(".stem textarea:focus", "光山は");
    await desk.shows(FRAME, "1");
    desk.press("Return");
    await desk.find(".option textarea:focus");
    await until(() => items()[0].stem === "光山は");

    desk.press("ctrl+t");
    await desk.find(".dialog input:focus");
    await typeOnceReady(desk, "ka");
    desk.press("Escape");
    desk.type("kawa\n");
    await desk.shows(".dialog input:focus", "かわ");
    desk.press("Escape");
    await desk.shows(".dialog", []);

    // The Enter that takes a word does not submit a form; the next one does.
    await desk.click(".top-bar button", "keys");
    await desk.click(".menu-item", "Set your name");
    await desk.find(".dialog input:focus");
    desk.press("ctrl+a", "BackSpace");
    await typeOnceReady(desk, "yama \nkawa \n");
    await desk.shows(".dialog input:focus", "山川");
    desk.press("Return");
    await desk.shows(".dialog", []);
  });

  test(`Korean's last syllable is saved when a key or a click leaves the field, through GTK's ${gtkModule} module`, async (t) => {
    const { desk, items } = await watchWith(t, "hangul", gtkModule);
    await typeAhead(desk, "gk");
    // This input method ends the syllable at such a key, and then passes the key on.
    desk.type("srmf\n");
    await desk.find(".option textarea:focus");
    await typeOnceReady(desk, "qlc");
    desk.press("Escape");
    await desk.shows("textarea:focus", []);

    await desk.click(".option ~ .option textarea");
    await typeOnceReady(desk, "rk");
    await desk.click(".option ~ .option ~ .option textarea");
    await typeOnceReady(desk, "sk");
    await desk.click(".editor-foot .badge");
    await until(() => {
      const [{ stem, options }] = items();
      const saved = [stem, ...options.slice(0, 3).map(({ text }) => text)];
      return assert.deepEqual(saved, ["한글", "빛", "가", "나"]) ?? true;
    });
  });
}
