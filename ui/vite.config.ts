import { defineConfig } from "vite";

export default defineConfig({
  build: {
    target: "safari16",
    // The content policy allows no data: fonts.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      checks: { pluginTimings: false },
      // "use client" in React libraries means nothing without a server.
      onLog: (level, log, print) => void (log.code === "MODULE_LEVEL_DIRECTIVE" || print(level, log)),
    },
  },
});
