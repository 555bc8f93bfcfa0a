import type { SourceId } from "../../../backend";
import { player } from "../../../player/annotatePlayer";
import { openSource } from "../../../state/place";

/** Opens the source in Annotate, at that time. */
export async function showMoment(source: SourceId, timeNs: number): Promise<void> {
  openSource(source);
  await player.open(source);
  player.seekToTime(timeNs);
}
