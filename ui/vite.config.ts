import { defineConfig } from "vite";

export default defineConfig({
  build: {
    target: "safari16",
    // The content policy allows no data: fonts.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { pluginTimings: false } },
  },
});
