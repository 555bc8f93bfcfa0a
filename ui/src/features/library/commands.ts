import { defineCommands } from "../../commands";

export const libraryCommands = defineCommands("Library", {
  addFiles: { title: "Add media…", keys: ["A"] },
  addFolder: { title: "Add a folder of media…", keys: ["Shift+A"] },
  relink: { title: "Find missing media in a folder…", keys: ["R"] },
  admit: { title: "Admit the source", keys: ["Y"] },
  reject: { title: "Reject the source", keys: ["X"] },
  noNarrators: { title: "Say that no source has a narrator" },
  maybeNarrators: { title: "Say that every source may have a narrator" },
});
