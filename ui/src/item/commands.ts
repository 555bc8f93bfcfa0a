import { defineCommands } from "../commands";

const OPTION_NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8];

export const itemCommands = defineCommands("Writing items", {
  create: { title: "New item on the marked span", keys: ["N"] },
  edit: { title: "Edit the question", keys: ["Enter"] },
  finish: { title: "Finish the item and go on", chords: ["Ctrl+Enter"] },
  previous: { title: "Previous item", chords: ["Alt+ArrowUp"], repeats: true },
  next: { title: "Next item", chords: ["Alt+ArrowDown"], repeats: true },
  useMarks: { title: "Use the marked span as evidence", keys: ["E"] },
  toggleKey: {
    title: "Mark option A to H as right",
    chords: OPTION_NUMBERS.map((number) => `Alt+${number}`),
    shownAs: "Alt+1…8",
    keysOnly: true,
  },
  toggleMultiSelect: { title: "Allow one or several right answers", chords: ["Alt+0"] },
  addOption: { title: "Add an option", chords: ["Alt+Enter"] },
  removeOption: { title: "Remove this option", chords: ["Alt+Backspace"] },
  optionUp: { title: "Move this option up", chords: ["Alt+Shift+ArrowUp"] },
  optionDown: { title: "Move this option down", chords: ["Alt+Shift+ArrowDown"] },
  fill: { title: "Fill the distractors from the answer's subclass", chords: ["Ctrl+D"] },
  fix: { title: "Take the first fix that the checks offer", chords: ["Ctrl+Shift+F"] },
  waive: { title: "Waive the first check that fails…", chords: ["Alt+W"] },
  strategy: { title: "Say how this option is wrong…", chords: ["Alt+Y"] },
  list: { title: "List this source's items" },
  remove: { title: "Delete the item" },
});

/** For the item under the cursor in the table, or the one in the editor. */
export const oneItemCommands = defineCommands("Writing items", {
  duplicate: { title: "Duplicate the item", chords: ["Ctrl+Shift+D"] },
  history: { title: "The item's history…", chords: ["Ctrl+Shift+H"] },
});

export const editingCommands = defineCommands("Writing items", {
  leave: { title: "Back to the queue", keys: ["Escape"] },
});
