import { defineCommands } from ".";

export const exchangeCommands = defineCommands("Project", {
  importFolder: { title: "Import a benchmark's folder…" },
  releases: { title: "Releases" },
});
