// The compositor has the layout, and X has a US one. So a key's name here is its place on a US keyboard.

import { test } from "node:test";
import { until } from "../harness.mjs";
import { FRAME, withFootage } from "./footage.mjs";

const LAYOUTS = [
  { name: "Russian", layout: "ru", keys: "Cdtn", word: "Свет" },
  // The semicolon's key is a dead accent.
  { name: "Greek", layout: "gr", keys: "F;vta", word: "Φώτα" },
];

for (const { name, layout, keys, word } of LAYOUTS) {
  test(`the keys work, and text is saved, under a ${name} layout`, async (t) => {
    const { desk, watch, items } = await withFootage(t);
    // GTK needs a Latin layout in the list for its clipboard keys. Inside X, sway takes the modifiers that are held
    // for the layout's number, and only Caps Lock gives the third.
    desk.compositor.ask(`input type:keyboard xkb_layout "${layout},${layout},us,${layout}"`);
    await watch();

    desk.press("period", "period", "period", "comma");
    await desk.shows(FRAME, "2");
    desk.press("i", "period", "o");
    await desk.find("[data-testid=marks]", "2–3");
    desk.press("q");
    await desk.find("[aria-checked=true], [aria-selected=true]", "Clips");

    desk.press("n");
    await desk.find(".stem textarea:focus");
    desk.type(keys);
    await desk.shows(".stem textarea", word);
    desk.press("ctrl+a", "ctrl+c");
    await until(() => String(desk.run("wl-paste", "--no-newline")) === word);
    desk.press("Return", "ctrl+v");
    await desk.shows(".option textarea:focus", word);
    desk.press("alt+period");
    await desk.shows(FRAME, "4");

    // The project's undo, in a field and then out of it.
    desk.press("ctrl+z");
    await desk.shows(".option textarea", ["", "", "", ""]);
    desk.press("Escape", "ctrl+shift+z");
    await desk.shows(".option textarea", [word, "", "", ""]);
    await until(() => items()[0].stem === word);

    // A field's own.
    desk.press("ctrl+k");
    await desk.find(".overlay input:focus");
    desk.press("ctrl+v");
    await desk.shows(".overlay input", word);
    desk.press("ctrl+z");
    await desk.shows(".overlay input", "");
    desk.press("ctrl+shift+z");
    await desk.shows(".overlay input", word);
  });
}
