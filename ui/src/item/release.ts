import { type Arrangement, backend, type ItemSelection, type Release } from "../backend";
import { runJob } from "../state/jobs";
import { refresh } from "../state/project";
import { showWhatStopped } from "./BlockedItems";

export const USUAL_SELECTION: ItemSelection = {
  matching: null,
  accepted_only: false,
  with_drafts: false,
  with_rejected: false,
  balanced: false,
  if_blocked: "stop",
};

export const USUAL_ARRANGEMENT: Arrangement = {
  seed: null,
  keep_order: false,
  circular: false,
  irrelevant_option: false,
};

/** Records a release and writes no files. Undefined if it was stopped, which the person is then shown. */
export async function freezeRelease(
  name: string | null = null,
  selection: ItemSelection = USUAL_SELECTION,
  arrangement: Arrangement = USUAL_ARRANGEMENT,
): Promise<Release | undefined> {
  try {
    return await runJob("Freezing a release", (job) =>
      backend.freezeItems(job, name, selection, arrangement),
    );
  } catch (error) {
    showWhatStopped(error);
    return undefined;
  } finally {
    // Trying the cuts can show that an item is blocked.
    await refresh(["disk", "item"]);
  }
}
