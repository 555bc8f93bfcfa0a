import { defineCommands } from "../../../commands";

export const transcriptCommands = defineCommands("Transcript", {
  attach: { title: "Attach a transcript…", keys: ["Shift+T"] },
  toggle: { title: "Show or hide the transcript", keys: ["T"] },
  clips: { title: "Switch between transcript and clips", keys: ["Q"] },
  replace: { title: "Find and replace in the transcript…", chords: ["Ctrl+F"] },
  searchAll: { title: "Search all transcripts…", chords: ["Ctrl+T"] },
  previous: { title: "Previous cue or clip", keys: ["PageUp"], chords: ["Alt+PageUp"], repeats: true },
  next: { title: "Next cue or clip", keys: ["PageDown"], chords: ["Alt+PageDown"], repeats: true },
  mark: { title: "Mark this cue or clip; again for the next too", keys: ["X"] },
  edit: { title: "Edit this cue or caption", keys: ["F2"] },
  narrator: { title: "Narrator: this cue, or the marked ones", keys: ["R"] },
  speakerNarrator: { title: "Narrator: all of this speaker", keys: ["Shift+R"] },
  work: { title: "The work's own sound: this cue, or the marked ones", keys: ["W"] },
  speakerWork: { title: "The work's own sound: all of this speaker" },
  add: { title: "Add a cue on the marked span", keys: ["Shift+N"] },
  retime: { title: "Shift or stretch all cues…" },
  exportSrt: { title: "Export as SRT…" },
  exportVtt: { title: "Export as WebVTT…" },
  remove: { title: "Remove the transcript" },
  clipSettings: { title: "Set the clips' length…" },
});

export const cueCommands = defineCommands("Editing a cue", {
  split: { title: "Split at the cursor", chords: ["Alt+S"] },
  merge: { title: "Merge with the next cue", chords: ["Alt+M"] },
  startHere: { title: "Start at this frame", chords: ["Alt+["] },
  endHere: { title: "End at this frame", chords: ["Alt+]"] },
  remove: { title: "Delete the cue" },
  close: { title: "Close the cue editor", keys: ["Escape"] },
});
