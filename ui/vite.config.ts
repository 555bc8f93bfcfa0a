import { defineConfig } from "vite";

export default defineConfig({
  build: {
    target: "safari16",
    // The content policy allows no data: fonts.
    assetsInlineLimit: 0,
    // The page comes from memory, and one without eight of its workspaces starts no sooner.
    chunkSizeWarningLimit: 1500,
    rolldownOptions: {
      checks: { pluginTimings: false },
      // "use client" in React libraries means nothing without a server.
      onLog: (level, log, print) => void (log.code === "MODULE_LEVEL_DIRECTIVE" || print(level, log)),
    },
  },
});
