import { defineCommands } from "../../commands";

export const tableCommands = defineCommands("Items table", {
  statistics: { title: "Show or hide the statistics", keys: ["S"] },
  select: { title: "Select this item", keys: ["Space"] },
  selectAll: { title: "Select all that are shown", keys: ["Ctrl+A"] },
  selectNone: { title: "Select none", keys: ["Escape"] },
  bulkEdit: { title: "Edit the selected items…", keys: ["E"] },
  review: { title: "Send the selected items to review", keys: ["R"] },
});
