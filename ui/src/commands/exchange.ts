import { defineCommands } from ".";

export const exchangeCommands = defineCommands("Project", {
  importFolder: { title: "Import a benchmark's folder…" },
  exportBalanced: { title: "Export the largest subset at chance…" },
  releases: { title: "Releases" },
});
