import { expect, test } from "vitest";
import { chordsOf, holdsCtrl, spelled } from "./chords";
import { fromMac, onMac } from "./mac";
import { commandTable } from "./table";

import.meta.glob(["../**/commands.ts", "./{exchange,list,project}.ts"], { eager: true });

const event = (key, code, { altGraph = false, ...held } = {}) => ({
  ...{ key, code, ctrlKey: false, metaKey: false, altKey: false, shiftKey: false, ...held },
  getModifierState: (name) => name === "AltGraph" && altGraph,
});
const press = (...what) => chordsOf(event(...what), false);
const pressOnMac = (...what) => chordsOf(event(...what), true);
const everyChord = commandTable.flatMap(({ keys = [], chords = [] }) => [...keys, ...chords]);

test("a US keyboard gives its chords", () => {
  expect(press("Z", "KeyZ", { ctrlKey: true, shiftKey: true })).toEqual(["Ctrl+Shift+Z"]);
  expect(press("?", "Slash", { shiftKey: true })).toEqual(["?"]);
  expect(press(" ", "Space", { shiftKey: true })).toEqual(["Shift+Space"]);
  expect(press("ArrowUp", "ArrowUp", { altKey: true })).toEqual(["Alt+ArrowUp"]);
});

test("AZERTY goes by what is printed on the key", () => {
  expect(press("z", "KeyW", { ctrlKey: true })).toEqual(["Ctrl+Z"]);
  expect(press(",", "KeyM")).toEqual([","]);
  expect(press(".", "Comma", { shiftKey: true })).toEqual(["."]);
  expect(press("&", "Digit1", { altKey: true })).toContain("Alt+1");
  expect(press("é", "Digit2", { altKey: true })).toEqual(["Alt+2"]);
});

test("other scripts go by the place of the key", () => {
  expect(press("ш", "KeyI")).toEqual(["I"]);
  expect(press("б", "Comma")).toEqual([","]);
  expect(press("لا", "KeyB", { ctrlKey: true })).toEqual(["Ctrl+B"]);
});

test("Greek and Hebrew reach the letters at whose place they have a sign, and Dvorak's signs are no letters", () => {
  expect(press(";", "KeyQ")).toEqual([";", "Q"]);
  expect(press("'", "KeyW")).toEqual(["'", "W"]);
  expect(press(",", "KeyW")).toEqual([","]);
});

test.each([{}, { ctrlKey: true, altKey: true }])("AltGr types, with %o", (held) => {
  const withAltGr = (key, code) => press(key, code, { ...held, altGraph: true });
  expect(withAltGr("ś", "KeyS")).toEqual([]);
  expect(withAltGr("²", "Digit2")).toEqual([]);
  expect(withAltGr("Dead", "Digit2")).toEqual([]);
  expect(withAltGr("[", "Digit8")).toEqual(["["]);
});

test("Ctrl+Alt that types nothing is a chord, and the Windows key is not Ctrl", () => {
  expect(press("1", "Digit1", { ctrlKey: true, altKey: true })[0]).toBe("Ctrl+Alt+1");
  expect(everyChord).not.toContain(press("e", "KeyE", { metaKey: true })[0]);
});

test("a Mac has Command for Ctrl, and Control for Alt", () => {
  expect(pressOnMac("z", "KeyZ", { metaKey: true, shiftKey: true })).toEqual(["Ctrl+Shift+Z"]);
  expect(pressOnMac("я", "KeyZ", { metaKey: true })).toEqual(["Ctrl+Z"]);
  expect(pressOnMac("o", "KeyO", { ctrlKey: true })).toEqual(["Alt+O"]);
  expect(pressOnMac("ArrowUp", "ArrowUp", { altKey: true })).toEqual(["Alt+ArrowUp"]);
  expect(pressOnMac("h", "KeyH", { metaKey: true, ctrlKey: true })).toEqual(["Ctrl+H"]);
  const clicks = [{ metaKey: true }, { ctrlKey: true }].map((held) => event("", "", held));
  expect(clicks.map((click) => holdsCtrl(click, true))).toEqual([true, false]);
  expect(clicks.map((click) => holdsCtrl(click, false))).toEqual([false, true]);
});

test("a Mac's Option types and edits, and Command+H hides", () => {
  const withOption = (key, code = key) => pressOnMac(key, code, { altKey: true });
  expect(withOption("ó", "KeyO")).toEqual([]);
  expect(withOption("Dead", "KeyI")).toEqual([]);
  expect(withOption("[", "Digit5")).toEqual(["["]);
  expect(withOption("Backspace")).toEqual([]);
  expect(withOption("ArrowLeft")).toEqual([]);
  expect(pressOnMac("h", "KeyH", { metaKey: true })).toEqual([]);
});

test("every chord has keys of its own on a Mac, which are not the system's", () => {
  const system =
    /^(Cmd\+(Option\+)?([HMQW`,]|Space|Tab|Escape)|Cmd\+Shift\+[345Q]|Cmd\+Control\+([FQD]|Space)|Control\+(Arrow\w+|Space|Enter)|Option\+(Shift\+)?(.|Backspace|Arrow(Left|Right))|F11)$/;
  expect(everyChord).toEqual(expect.arrayContaining(["Ctrl+M", "Alt+M", "Alt+Backspace"]));
  expect(everyChord.map(onMac).filter((keys) => system.test(keys))).toEqual([]);
  expect(everyChord.map(onMac).flatMap(fromMac)).toEqual(everyChord);
});

test("a Mac's labels name its own keys", () => {
  const labels = ["Ctrl+Shift+Z", "Alt+ArrowUp", "Alt+1…8", "Delete"].map((chord) => spelled(chord, true));
  expect(labels).toEqual(["Cmd+Shift+Z", "Option+↑", "Control+1…8", "Fn+Delete"]);
});

test("no text of the page spells Ctrl or Alt by itself", () => {
  const sources = import.meta.glob(["../**/*.{ts,tsx}", "!./*", "!../backend/*"], {
    eager: true,
    query: "?raw",
    import: "default",
  });
  const commentOrChord = /\/\*.*?\*\/|\/\/[^\n]*|["`](Ctrl|Alt)\+\S*["`]/gs;
  const prose = Object.values(sources).flatMap((source) => source.replace(commentOrChord, "").split("\n"));
  expect(prose.some((line) => line.includes("takes it back"))).toBe(true);
  expect(prose.filter((line) => /\b(Ctrl|Alt)\b/.test(line))).toEqual([]);
});
