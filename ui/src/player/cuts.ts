import { useMemo } from "react";
import { backend, type Move, type ShotList, type Transition } from "../backend";
import { useProjectQuery, write } from "../state/project";
import type { PlayerController } from "./controller";
import type { FrameTable } from "./frameTable";
import { type Cut, isSameCut } from "./shots";
import { usePlayerState } from "./state";

/** The cuts and transitions in frames, and the moves of each shot by its first frame. */
export type Cuts = { cuts: Cut[]; moves: Map<number, Move[]> };

/** The shots that have been found so far, with people's corrections; null until there is an answer. */
export function useShotList(controller: PlayerController): ShotList | null {
  const source = usePlayerState(controller, (state) => state.source);
  const player = usePlayerState(controller, ({ media }) => (media?.kind === "video" ? media.player : null));
  const found = usePlayerState(controller, (state) => state.progress?.cuts_found);
  const working = usePlayerState(controller, (state) => state.progress?.working);
  const { data } = useProjectQuery(
    ["source"],
    ["shots so far", player, found, working],
    async () => ({
      player,
      list:
        source === null || player === null
          ? null
          : await backend.shotsSoFar(controller.showsSource ? source : null, player),
    }),
    { keepPrevious: true },
  );
  return data?.player === player ? data.list : null;
}

export function useCuts(controller: PlayerController): Cuts {
  const list = useShotList(controller);
  const table = usePlayerState(controller, (state) => state.table);
  // A clip is watched by blind raters, and a proposed move could be their answer.
  const { showsSource } = controller;
  return useMemo(
    () => inFrames(list && !showsSource ? { ...list, shots: [] } : list, table),
    [list, table, showsSource],
  );
}

function inFrames(list: ShotList | null, table: FrameTable): Cuts {
  const edge = (time: number): number => (time < table.end ? table.frameAt(time) : table.count);
  return {
    cuts: (list?.transitions ?? [])
      .filter(({ start_ns }) => start_ns < table.end)
      .map(({ start_ns, end_ns }) => ({ start: edge(start_ns), end: edge(end_ns) })),
    moves: new Map(list?.shots.map(({ span, moves }) => [edge(span.start_ns), moves])),
  };
}

/** Removes the cut or transition `from`, adds `to`, or with both, moves it. */
export async function changeCut(
  controller: PlayerController,
  from: Cut | null,
  to: Cut | null,
): Promise<void> {
  const { source, stream, table } = controller.getState();
  const inTime = (cut: Cut | null): Transition | null =>
    cut && { start_ns: table.timeOf(cut.start), end_ns: table.timeOf(cut.end) };
  if (!controller.showsSource || source === null || stream === null || isSameCut(from, to)) return;
  // At either end of the file a cut parts nothing.
  const kept = to !== null && to.end > 0 && to.start < table.count ? to : null;
  if (from !== null || kept !== null)
    await write(() => backend.changeCut(source, stream, inTime(from), inTime(kept)));
}
