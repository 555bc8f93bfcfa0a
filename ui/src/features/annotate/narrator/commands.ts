import { defineCommands } from "../../../commands";

export const narratorCommands = defineCommands("Narrator", {
  find: { title: "Find the narrator" },
  point: { title: "The narrator speaks here: find their voice", keys: ["Shift+V"] },
  nextUnsure: { title: "Play the next place where the voice is unsure", keys: ["Y"] },
  spanNarrator: { title: "Narrator: all of the marked span" },
  spanWork: { title: "The work's own sound: all of the marked span" },
  cleanTrack: { title: "Name a clean track…" },
});
