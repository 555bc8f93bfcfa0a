import { defineCommands } from "../../commands";

export const evidenceCommands = defineCommands("Evidence", {
  preview: { title: "Preview the evidence as a model gets it", keys: ["P"] },
  cover: { title: "Cover part of the picture…", keys: ["Shift+P"] },
  export: { title: "Export evidence…", chords: ["Ctrl+Shift+E"] },
});
