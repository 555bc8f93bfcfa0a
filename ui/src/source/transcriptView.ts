/** What Annotate shows beside the picture. The Library sets it too, on the way there. */

import { remembered, Store } from "../state/store";

export const transcriptShown = remembered("transcript shown", true);
export const transcriptTab = new Store<"transcript" | "clips">("transcript");

export function showTab(tab: "transcript" | "clips"): void {
  transcriptShown.set(true);
  transcriptTab.set(tab);
}
