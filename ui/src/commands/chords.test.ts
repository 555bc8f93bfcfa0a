import { expect, test } from "vitest";
import { chordsOf, spelled } from "./chords";

const press = (key, code, held = {}) =>
  chordsOf({ key, code, ctrlKey: false, metaKey: false, altKey: false, shiftKey: false, ...held });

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

test("a Mac has Command for Control, but keeps Command with H and M for itself", () => {
  const labels = ["Ctrl+Shift+Z", "Alt+ArrowUp", "Ctrl+H"].map((chord) => spelled(chord, true));
  expect(labels).toEqual(["Cmd+Shift+Z", "Option+↑", "Control+H"]);
  const held = { ctrlKey: false, metaKey: true, altKey: false, shiftKey: false };
  expect(["e", "h"].map((key) => chordsOf({ ...held, key, code: `Key${key.toUpperCase()}` }))).toEqual([
    ["Ctrl+E"],
    [],
  ]);
});
