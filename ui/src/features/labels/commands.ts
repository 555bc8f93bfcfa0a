import { defineCommands } from "../../commands";

const DIGITS = [..."123456789"];

/** A subclass's terms, in order. */
export const TERM_KEYS = ["", "Alt+", "Ctrl+Alt+"].flatMap((held) => DIGITS.map((digit) => held + digit));

export const labelCommands = defineCommands("Labels", {
  shot: { title: "Label one shot at a time", keys: ["E"] },
  sheet: { title: "Show the contact sheet", keys: ["G"] },
  coverage: { title: "Show which terms need more shots", keys: ["C"] },
  ask: { title: "Make questions from the labels…", keys: ["Q"] },
  importAll: { title: "Import labels…" },
  importHere: { title: "Import labels of this video…" },
  exportTable: { title: "Export the labels as a table…" },
  exportElan: { title: "Export this video's labels as ELAN tiers…" },
});

export const answerCommands = defineCommands("Labels", {
  term: { title: "Label with that term", keys: TERM_KEYS, shownAs: "1…9", keysOnly: true },
  none: { title: "Label “None of these”", keys: ["0"] },
  cantTell: { title: "Label “Can't tell”", keys: ["T"] },
  several: { title: "Choose several terms", keys: ["+", "="] },
  remove: { title: "Remove your label", keys: ["Delete", "Backspace"] },
});

export const severalCommands = defineCommands("Labels", {
  give: { title: "Label with the chosen terms", keys: ["Enter"] },
  drop: { title: "Stop choosing several terms", keys: ["Escape"], keysOnly: true },
});

export const placeCommands = defineCommands("Labels", {
  nextSubclass: { title: "Next subclass", keys: ["PageDown"], repeats: true },
  previousSubclass: { title: "Previous subclass", keys: ["PageUp"], repeats: true },
  pin: { title: "Pin the subclass, to answer it with the other pinned ones", keys: ["P"] },
  nextReel: { title: "Next video", keys: ["Alt+ArrowDown"] },
  previousReel: { title: "Previous video", keys: ["Alt+ArrowUp"] },
});

export const shotCommands = defineCommands("Labels", {
  next: { title: "Next shot to label", keys: ["ArrowDown"], repeats: true },
  previous: { title: "Previous shot to label", keys: ["ArrowUp"], repeats: true },
  unlabelled: { title: "Next shot without your label", keys: ["N"] },
  confirm: { title: "Confirm the proposed camera move", keys: ["Enter"] },
  confirmOther: { title: "Confirm its other reading", keys: ["Alt+Enter"] },
  example: { title: "Make this frame the example of its term", keys: ["Shift+E"] },
  annotate: { title: "Open the shot in Annotate, to correct its cuts", keys: ["A"] },
});

export const sheetCommands = defineCommands("Contact sheet", {
  move: {
    title: "Move; with Shift, select",
    keys: ["", "Shift+"].flatMap((held) =>
      ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"].map((key) => held + key),
    ),
    shownAs: "← ↑ ↓ →",
    repeats: true,
    keysOnly: true,
  },
  select: { title: "Select this shot", keys: ["Space"] },
  selectAll: { title: "Select all shots that are shown, or none", keys: ["Ctrl+A"] },
  open: { title: "Watch this shot large", keys: ["Enter"] },
  confirm: { title: "Confirm the camera moves of the selected shots", keys: ["Shift+Enter"] },
});
