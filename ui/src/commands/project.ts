import { defineCommands } from ".";

export const projectCommands = defineCommands("Project", {
  create: { title: "New project…", chords: ["Ctrl+N"] },
  open: { title: "Open a project…", chords: ["Ctrl+O"] },
  tour: { title: "Take the tour" },
  demo: { title: "Open the demo" },
  saveAs: { title: "Name this project…", chords: ["Ctrl+S"] },
  saveCopy: { title: "Save a copy…", chords: ["Ctrl+Shift+S"] },
  saveWithoutHistory: { title: "Save a copy without its history…" },
  backups: { title: "Backups…" },
  importBenchmark: { title: "Import a benchmark…", chords: ["Ctrl+I"] },
  exportBenchmark: { title: "Export the benchmark…", chords: ["Ctrl+E"] },
  undo: { title: "Undo", chords: ["Ctrl+Z"] },
  redo: { title: "Redo", chords: ["Ctrl+Shift+Z", "Ctrl+Y"] },
  history: { title: "History", chords: ["Ctrl+H"] },
  check: { title: "Check the project file" },
  rename: { title: "Set your name, or take a turn…" },
  close: { title: "Close the project" },
});

export const windowCommands = defineCommands("Window", {
  overview: { title: "Go to the Overview", chords: ["Ctrl+0"] },
  library: { title: "Go to Library", chords: ["Ctrl+1"] },
  annotate: { title: "Go to Annotate", chords: ["Ctrl+2"] },
  items: { title: "Go to Items", chords: ["Ctrl+3"] },
  refine: { title: "Go to Refine", chords: ["Ctrl+4"] },
  review: { title: "Go to Review", chords: ["Ctrl+5"] },
  results: { title: "Go to Results", chords: ["Ctrl+6"] },
  assistant: { title: "Go to the Assistant", chords: ["Ctrl+7"] },
  labels: { title: "Go to Labels", chords: ["Ctrl+8"] },
  palette: { title: "Find a command", chords: ["Ctrl+K"] },
  keySheet: { title: "Show all keys", keys: ["?"], chords: ["F1"] },
  cancelJobs: { title: "Cancel all jobs" },
  models: { title: "Models…" },
  log: { title: "Show the log" },
  theme: { title: "Switch between light and dark" },
});
