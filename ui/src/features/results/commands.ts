import { defineCommands } from "../../commands";

export const resultTabs = defineCommands("Results", {
  leaderboard: { title: "Show the leaderboard", keys: ["1"] },
  plots: { title: "Show the plots", keys: ["2"] },
  compare: { title: "Compare runs", keys: ["3"] },
  replies: { title: "Show the replies", keys: ["4"] },
  suspects: { title: "Show the suspect items", keys: ["5"] },
  runs: { title: "Show the runs", keys: ["6"] },
});

export const resultCommands = defineCommands("Results", {
  add: { title: "Add runs…", keys: ["N"] },
  addForRelease: { title: "Add runs of a particular release…" },
  report: { title: "Save the report…", keys: ["Shift+R"] },
});

export const replyCommands = defineCommands("Results", {
  back: { title: "Back to the figure", keys: ["Backspace"], chords: ["Alt+ArrowLeft"] },
});
