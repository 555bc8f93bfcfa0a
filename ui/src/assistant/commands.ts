import { defineCommands } from "../commands";

export const assistantCommands = defineCommands("Assistant", {
  sources: { title: "Show the assistant's work on the sources", keys: ["1"] },
  proposals: { title: "Show the proposals", keys: ["2"] },
  evaluate: { title: "Show running and judging", keys: ["3"] },
  prompts: { title: "Show the prompts", keys: ["4"] },
  endpoint: { title: "Show the endpoint", keys: ["5"] },
  stop: { title: "Stop the assistant" },
  suggest: { title: "Suggest distractors with the assistant…", chords: ["Ctrl+Shift+A"] },
});

export const sourceCommands = defineCommands("Assistant: sources", {
  tick: { title: "Tick the source", keys: ["Space"] },
  tickAll: { title: "Tick all sources, or none", keys: ["Ctrl+A"] },
  screen: { title: "Screen the sources…", keys: ["S"] },
  caption: { title: "Caption the sources' clips…", keys: ["C"] },
  draft: { title: "Draft items for the sources…", keys: ["D"] },
  admit: { title: "Admit the source", keys: ["Y"] },
  reject: { title: "Reject the source", keys: ["X"] },
});

export const proposalCommands = defineCommands("Assistant: proposals", {
  rejectAll: { title: "Reject all proposals…" },
  regenerate: { title: "Regenerate the items that review rejected…" },
});
