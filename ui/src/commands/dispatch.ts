/** Which commands can run now, and the listener that runs them from the keyboard. */

import { useLayoutEffect, useRef } from "react";
import { notifyFailure } from "../state/notices";
import { chordsOf } from "./chords";
import type { Command } from "./table";

/** `chord` is the one that was pressed, or "" from a button or the palette. */
export type Handler = (chord: string) => unknown;

type Binding = {
  commands: Record<string, Command>;
  handlers: { current: Record<string, Handler | false | undefined> };
};

/** Newest first, so that the screen on top wins a key. */
let bindings: Binding[] = [];

/** Gives commands their effect while the component is on screen. Leave one out, or pass false, to disable it. */
export function useCommands<Name extends string>(
  commands: Record<Name, Command>,
  handlers: Partial<Record<NoInfer<Name>, Handler | false>>,
): void {
  const latest = useRef(handlers);
  useLayoutEffect(() => {
    latest.current = handlers;
  });
  useLayoutEffect(() => {
    const binding = { commands, handlers: latest };
    bindings = [binding, ...bindings];
    return () => {
      bindings = bindings.filter((other) => other !== binding);
    };
  }, [commands]);
}

function* available(): Generator<[Command, Handler]> {
  for (const { commands, handlers } of bindings) {
    for (const [name, command] of Object.entries(commands)) {
      const handler = handlers.current[name];
      if (handler) yield [command, handler];
    }
  }
}

export function availableCommands(): Command[] {
  return [...new Set([...available()].map(([command]) => command))];
}

export function run(wanted: Command, chord = ""): void {
  const handler = [...available()].find(([command]) => command === wanted)?.[1];
  if (handler) (async () => handler(chord))().catch(notifyFailure);
}

/** From a menu or dialog that is closing: once the focus has gone back to where the person was. */
export function runAfterClosing(command: Command): void {
  setTimeout(() => requestAnimationFrame(() => run(command)));
}

export function isTextField(element: EventTarget | null): element is HTMLInputElement | HTMLTextAreaElement {
  return (
    element instanceof HTMLElement &&
    element.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])")
  );
}

const MOVES = /^(Shift\+)?(Arrow\w+|Home|End|PageUp|PageDown)$/;

let reachedByTab = false;

/** Whether the focused control needs this key itself. */
function belongsToControl(target: Element, chord: string): boolean {
  // A button that was merely clicked must not steal the keys that play and accept.
  if (chord === "Enter" || chord === "Space")
    return reachedByTab && target.matches("button, input, summary, [role=button]");
  const moves =
    "[data-own-arrows], [role=separator], [role=radiogroup], [role=tablist], [role=slider], input";
  return MOVES.test(chord) && reachedByTab && target.closest(moves) !== null;
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key === "Tab" || event.code === "Tab") reachedByTab = true;
  const target = event.target instanceof Element ? event.target : document.body;
  // These keys are the input method's, so no dialog or control hears of them. WebKit ends a composition before
  // it tells of the key that ended it, which only the code 229 then gives away.
  if (event.isComposing || event.keyCode === 229) {
    event.stopImmediatePropagation();
    return;
  }
  if (document.querySelector(".overlay, .popover")) return;

  const typing = isTextField(target);
  if (typing && event.key === "Escape") {
    // Before a search field empties itself.
    event.preventDefault();
    event.stopPropagation();
    target.blur();
    return;
  }
  for (const chord of chordsOf(event)) {
    if (!typing && belongsToControl(target, chord)) return;
    for (const [command] of available()) {
      if (!(command.chords?.includes(chord) || (!typing && command.keys?.includes(chord)))) continue;
      event.preventDefault();
      event.stopPropagation();
      if (command.repeats || !event.repeat) run(command, chord);
      return;
    }
  }
}

/** Call before anything else listens for keys. */
export function listenForKeys(): void {
  window.addEventListener("keydown", onKeyDown, { capture: true });
  window.addEventListener("pointerdown", () => (reachedByTab = false), { capture: true });
}
