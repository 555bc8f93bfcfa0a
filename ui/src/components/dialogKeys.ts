import { useEffect, useEffectEvent } from "react";
import { chordsOf } from "../commands/chords";

/** The window's commands rest while a dialog is open, so one that has keys listens for itself. */
export function useDialogKeys(actions: Record<string, (() => void) | false>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (document.querySelector(".popover")) return;
    const target = event.target instanceof Element ? event.target : null;
    for (const chord of chordsOf(event)) {
      const action = actions[chord];
      const pressesButton = (chord === "Space" || chord === "Enter") && target?.matches(".button");
      const movesSlider = /Arrow|Home|End/.test(chord) && target?.matches("input");
      if (!action || pressesButton || movesSlider) continue;
      event.preventDefault();
      event.stopPropagation();
      return action();
    }
  });
  useEffect(() => {
    window.addEventListener("keydown", onKeyDown, { capture: true });
    return () => window.removeEventListener("keydown", onKeyDown, { capture: true });
  }, []);
}
