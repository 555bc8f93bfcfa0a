import { SCORES } from "../../backend/bindings";
import { defineCommands } from "../../commands";

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9].map(String);

export const reviewTabs = defineCommands("Review", {
  queue: { title: "Show the items to rate" },
  inbox: { title: "Show what came back or is new for you" },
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
  finish: { title: "Finish the rating and go on", chords: ["Ctrl+Enter"] },
});

export const queueCommands = defineCommands("Rating an item", {
  previous: { title: "Previous item", chords: ["Alt+ArrowUp"] },
  next: { title: "Next item", chords: ["Alt+ArrowDown"] },
});

export const talkCommands = defineCommands("Talking over an item", {
  comment: { title: "Comment on the item, or on the marked frames", keys: ["N"] },
  commentOnFrame: { title: "Comment or draw on this frame", keys: ["Shift+N"] },
  reply: { title: "Reply to the chosen thread", keys: ["Shift+R"] },
  resolve: { title: "Resolve or reopen the chosen thread", keys: ["Shift+X"] },
  nextThread: { title: "Next thread", keys: ["Shift+ArrowDown"] },
  previousThread: { title: "Previous thread", keys: ["Shift+ArrowUp"] },
  suggest: { title: "Suggest an edit…", keys: ["Shift+D"] },
});

export const composerCommands = defineCommands("Talking over an item", {
  send: { title: "Send the comment", chords: ["Ctrl+Enter"] },
});

export const viewCommands = defineCommands("Talking over an item", {
  around: { title: "Play the seconds around the evidence", keys: ["T"] },
  compare: { title: "Compare with the original, or the earlier version", keys: ["Y"] },
});
