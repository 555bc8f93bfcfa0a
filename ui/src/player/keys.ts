/** What the transport's and the marks' commands do. */

import { useCommands } from "../commands";
import type { Store } from "../state/store";
import { marking, transport } from "./commands";
import { type PlayerController, SPEEDS } from "./controller";
import { changeCut, shotAround } from "./cuts";
import { clamp } from "./frameTable";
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

export function useMarkingKeys(controller: PlayerController, cuts: number[]): void {
  const isVideo = usePlayerState(controller, ({ media }) => media?.kind === "video");
  const here = (): number => controller.getState().target;
  const shot = (frame: number): [number, number] =>
    shotAround(cuts, frame, controller.getState().table.count);
  const toMark = (end: 0 | 1): void => {
    const { marks, table } = controller.getState();
    controller.pause();
    if (marks) controller.goTo({ frame: table.framesOf(marks)[end] });
  };
  const nearestCut = (): number | undefined =>
    cuts.toSorted((one, other) => Math.abs(one - here()) - Math.abs(other - here()))[0];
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
    previousShot: () =>
      controller.goTo({ frame: shot(here() - (controller.getState().playing ? 12 : 1))[0] }),
    nextShot: () => controller.goTo({ frame: shot(here())[1] + 1 }),
    toggleCut: () =>
      cuts.includes(here()) ? changeCut(controller, here(), null) : changeCut(controller, null, here()),
    moveCut: () => changeCut(controller, nearestCut() ?? null, here()),
  };
  useCommands(marking, useMoves(controller) ? { ...handlers, ...(isVideo ? shotHandlers : {}) } : {});
}
