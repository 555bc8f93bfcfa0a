import { defineCommands } from "../../commands";

export const refineCommands = defineCommands("Refine", {
  queue: { title: "Show the queue of faulty items", keys: ["1"] },
  taxonomy: { title: "Show the taxonomy", keys: ["2"] },
  audit: { title: "Show the audit", keys: ["3"] },
  checks: { title: "Show the checks", keys: ["4"] },
  refineAll: { title: "Refine the project or a category…", chords: ["Ctrl+R"] },
  checkMeaning: { title: "Check the meaning of every item" },
  importTaxonomy: { title: "Import a taxonomy…", keys: ["Shift+T"] },
  addPreset: { title: "Add a preset taxonomy…" },
  propose: { title: "Propose a taxonomy from the items" },
  exportJson: { title: "Export the taxonomy as category.json…" },
  exportCsv: { title: "Export the taxonomy as CSV…" },
});

/** 1 to 4 are the tabs, and someone who meant one of those must not decide a key. */
export const CHOICE_KEYS = ["5", "6", "7", "8", "9"];

export const queueCommands = defineCommands("Key needs an expert", {
  choose: { title: "Decide what the key is", keys: CHOICE_KEYS, shownAs: "5…9", keysOnly: true },
});

export const taxonomyCommands = defineCommands("Taxonomy", {
  addTerm: { title: "Add a term…", keys: ["N"] },
  addSubclass: { title: "Add a subclass…", keys: ["Shift+N"] },
  addCategory: { title: "Add a category…" },
  rename: { title: "Rename…", keys: ["F2"] },
  move: { title: "Move the term to another subclass…", keys: ["M"] },
  merge: { title: "Merge the term into another…", keys: ["Shift+M"] },
});
