import { useMemo } from "react";
import { backend } from "../backend";
import { useProjectQuery, write } from "../state/project";
import type { PlayerController } from "./controller";
import { countUpTo } from "./frameTable";
import { usePlayerState } from "./state";

/** The first frame of each new shot: those found so far, with people's corrections. */
export function useCuts(controller: PlayerController): number[] {
  const source = usePlayerState(controller, (state) => state.source);
  const player = usePlayerState(controller, ({ media }) => (media?.kind === "video" ? media.player : null));
  const found = usePlayerState(controller, (state) => state.progress?.cuts_found);
  const table = usePlayerState(controller, (state) => state.table);
  const { data } = useProjectQuery(
    ["source"],
    ["cuts", player, found],
    async () => ({
      player,
      times:
        source === null || player === null
          ? []
          : await backend.cuts(controller.showsSource ? source : null, player),
    }),
    { keepPrevious: true },
  );
  const times = data?.player === player ? data.times : null;
  return useMemo(
    () => (times ?? []).filter((time) => time < table.end).map((time) => table.frameAt(time)),
    [times, table],
  );
}

/** The first and last frame of the shot that holds `frame`. */
export function shotAround(cuts: number[], frame: number, frameCount: number): [number, number] {
  const before = countUpTo(cuts, frame);
  return [cuts[before - 1] ?? 0, (cuts[before] ?? frameCount) - 1];
}

/** Removes the cut at frame `from`, adds one at `to`, or with both, moves it. */
export async function changeCut(
  controller: PlayerController,
  from: number | null,
  to: number | null,
): Promise<void> {
  const { source, stream, table } = controller.getState();
  const timeOf = (frame: number | null): number | null => (frame === null ? null : table.timeOf(frame));
  if (!controller.showsSource || source === null || stream === null || from === to || to === 0) return;
  await write(() => backend.changeCut(source, stream, timeOf(from), timeOf(to)));
}
