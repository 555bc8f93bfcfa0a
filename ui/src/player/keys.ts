/** What the transport's and the marks' commands do. */

import { useCommands } from "../commands";
import type { Store } from "../state/store";
import { marking, transport } from "./commands";
import { type PlayerController, SPEEDS } from "./controller";
import { changeCut } from "./cuts";
import { clamp } from "./frameTable";
import { type Cut, cutsUpTo, hardCut, moved, nearestEnd, shotAround } from "./shots";
import { preferences, usePlayerState } from "./state";

export function toggle(setting: Store<boolean>): void {
  setting.set(!setting.get());
}

function useMoves(controller: PlayerController): boolean {
  return usePlayerState(controller, ({ media }) => media !== null && media.kind !== "still");
}

export function useTransportKeys(controller: PlayerController): void {
  const changeSpeed = (by: number): void => {
    const now = SPEEDS.indexOf(Math.abs(controller.getState().rate));
    controller.setSpeed(SPEEDS[clamp(now + by, 0, SPEEDS.length - 1)] ?? 1);
  };
  const changeVolume = (by: number): void => {
    preferences.volume.set(clamp(preferences.volume.get() + by, 0, 100));
    preferences.muted.set(false);
  };
  const handlers = {
    play: () => controller.togglePlay(),
    playSpan: () => (controller.getState().marks ? controller.playSpan() : controller.play()),
    back: () => controller.step(-1),
    forward: () => controller.step(1),
    backTen: () => controller.step(-10),
    forwardTen: () => controller.step(10),
    reverse: () => controller.shuttle(-1),
    pause: () => controller.pause(),
    onward: () => controller.shuttle(1),
    slower: () => changeSpeed(-1),
    faster: () => changeSpeed(1),
    first: () => controller.goTo({ frame: 0 }),
    last: () => {
      controller.pause();
      controller.goTo({ frame: Infinity });
    },
    loop: () => controller.setLoop(!controller.getState().loop),
    mute: () => toggle(preferences.muted),
    louder: () => changeVolume(10),
    quieter: () => changeVolume(-10),
  };
  useCommands(transport, useMoves(controller) ? handlers : {});
}

export function useMarkingKeys(controller: PlayerController, cuts: Cut[]): void {
  const isVideo = usePlayerState(controller, ({ media }) => media?.kind === "video");
  const here = (): number => controller.getState().target;
  const shot = (frame: number): [number, number] =>
    shotAround(cuts, frame, controller.getState().table.count);
  const toMark = (end: 0 | 1): void => {
    const { marks, table } = controller.getState();
    controller.pause();
    if (marks) controller.goTo({ frame: table.framesOf(marks)[end] });
  };
  const hasMarks = usePlayerState(controller, ({ marks }) => marks !== null);
  const addTransition = async (): Promise<void> => {
    const { marks, table } = controller.getState();
    if (marks === null) return;
    const [first, last] = table.framesOf(marks);
    await changeCut(controller, null, { start: first, end: last + 1 });
  };
  const handlers = {
    markIn: () => controller.mark("in"),
    markOut: () => controller.mark("out"),
    toIn: () => toMark(0),
    toOut: () => toMark(1),
    clear: () => controller.setMarks(null),
  };
  const shotHandlers = {
    markShot: () => controller.setMarks(controller.getState().table.spanOf(...shot(here()))),
    // While playing, the shot that has only just begun is passed over.
    previousShot: () => {
      const before = here() - (controller.getState().playing ? 12 : 1);
      controller.goTo({ frame: shot(cuts.findLast(({ end }) => end <= before)?.end ?? 0)[0] });
    },
    nextShot: () => controller.goTo({ frame: cuts.find(({ end }) => end > here())?.end ?? Infinity }),
    toggleCut: () => {
      const cut = cuts[cutsUpTo(cuts, here()) - 1];
      return cut && here() <= cut.end
        ? changeCut(controller, cut, null)
        : changeCut(controller, null, hardCut(here()));
    },
    moveCut: () => {
      const [near, { count }] = [nearestEnd(cuts, here()), controller.getState().table];
      if (near === undefined) return changeCut(controller, null, hardCut(here()));
      return changeCut(controller, near.cut, moved(cuts, near.cut, near.end, here(), count));
    },
    addTransition: hasMarks && addTransition,
  };
  useCommands(marking, useMoves(controller) ? { ...handlers, ...(isVideo ? shotHandlers : {}) } : {});
}
