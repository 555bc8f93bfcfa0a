import { expect, test } from "vitest";
import { chordsOf } from "./chords";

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
