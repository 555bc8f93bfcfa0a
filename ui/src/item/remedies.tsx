/** The way from what blocks an item to the place where that is mended. */

import type { ItemId, Remedy, SourceId } from "../backend";
import { closeDialog, dialog } from "../components";
import { OutsideFolders } from "../source/OutsideFolders";
import { showTab } from "../source/transcriptView";
import { goTo, openItem } from "../state/place";
import { askFor } from "../state/remedy";

type Target = { id: ItemId; source: SourceId | null };

/** On the button that leads there. */
export const REMEDIES: Record<Remedy, string | null> = {
  editor: "Open in Annotate",
  fix_queue: "Mend in Refine",
  conflicts: "Settle in Review",
  review: "Go to Review",
  library: "Go to the Library",
  permission: "Allow the folder…",
  none: null,
};

export function showInEditor(item: Target): void {
  closeDialog();
  showTab("transcript");
  openItem(item);
}

export function goToRemedy({ remedy, code }: { remedy: Remedy; code: string }, item?: Target): void {
  if (remedy === "permission") {
    dialog.set(<OutsideFolders />);
  } else if (remedy === "editor") {
    if (item) showInEditor(item);
  } else {
    closeDialog();
    if (remedy === "library") goTo("library");
    askFor(remedy, code);
  }
}
