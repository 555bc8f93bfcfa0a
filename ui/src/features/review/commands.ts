import { SCORES } from "../../backend/bindings";
import { defineCommands } from "../../commands";

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9].map(String);

export const reviewTabs = defineCommands("Review", {
  queue: { title: "Show the items to rate" },
  inbox: { title: "Show your items that came back" },
  decisions: { title: "Show the rated items, to decide on" },
  rounds: { title: "Show the rounds and people's progress" },
  agreement: { title: "Show the agreement" },
  conflicts: { title: "Show the conflicts" },
});

export const teamCommands = defineCommands("Review", {
  handOut: { title: "Hand out a work packet…" },
  merge: { title: "Merge other people's files…", chords: ["Ctrl+M"] },
  rubric: { title: "Edit the rubric…" },
  draw: { title: "Draw a round…" },
  measureTable: { title: "Measure the agreement in a table…" },
});

export const blindCommands = defineCommands("Rating an item", {
  choose: { title: "Choose an option", keys: DIGITS, shownAs: "1…9", keysOnly: true },
  unsure: { title: "I can't tell", keys: ["0"] },
  answer: { title: "Give the answer, and see more", keys: ["Enter"], chords: ["Ctrl+Enter"] },
});

export const ratingCommands = defineCommands("Rating an item", {
  score: {
    title: "Score this scale",
    keys: SCORES.map(String),
    shownAs: `0…${SCORES.at(-1)}`,
    keysOnly: true,
  },
  previousScale: { title: "Previous scale", keys: ["Backspace"] },
  nextScale: { title: "Next scale", keys: ["Enter"] },
  tag: {
    title: "Set or clear a failure tag",
    keys: DIGITS.map((digit) => `Alt+${digit}`),
    shownAs: "Alt+1…9",
    keysOnly: true,
  },
  comment: { title: "Comment on the item, a frame or an option…", keys: ["N"] },
  finish: { title: "Finish the rating and go on", chords: ["Ctrl+Enter"] },
});

export const queueCommands = defineCommands("Rating an item", {
  previous: { title: "Previous item", chords: ["Alt+ArrowUp"] },
  next: { title: "Next item", chords: ["Alt+ArrowDown"] },
});
