import { defineCommands } from "../commands";

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9].map(String);

/** The fix queue, proposals, Decide, conflicts, replies and suspect items share these, and add no keys of their own. */
export const decideCommands = defineCommands("Working through a list", {
  accept: { title: "Accept", keys: ["Enter"] },
  edit: { title: "Edit", keys: ["E"] },
  reject: { title: "Reject", keys: ["X", "Delete"] },
  waive: { title: "Waive the check on this item…", keys: ["W"] },
  redraft: { title: "Have the proposal drafted again…", keys: ["D"] },
  review: { title: "Send the item to review", keys: ["R"] },
  settle: { title: "Settle the item's scores…", keys: ["Shift+E"] },
  take: { title: "Take a side of the conflict", keys: DIGITS, shownAs: "1…9", keysOnly: true },
  acceptAll: { title: "Accept the whole group…", keys: ["Shift+Enter", "Shift+A"] },
  open: { title: "Open the item in Annotate", keys: ["A"] },
  next: { title: "Skip to the next", keys: ["ArrowDown", "S"], chords: ["Alt+ArrowDown"], repeats: true },
  previous: { title: "Back to the previous", keys: ["ArrowUp"], chords: ["Alt+ArrowUp"], repeats: true },
  nextGroup: { title: "Next group", keys: ["PageDown"] },
  previousGroup: { title: "Previous group", keys: ["PageUp"] },
});
