/** Where a web view's own habits would cost the person text. */

import { isTextField } from "./dispatch";

export function tameWebView(): void {
  // Outside a text field, its menu is a browser's, with Reload and Print.
  addEventListener("contextmenu", (event) => {
    if (!isTextField(event.target)) event.preventDefault();
  });

  // It has one history for all fields, so undoing too far in a search would reach the project's text.
  addEventListener("beforeinput", (event) => {
    const isElsewhere = event.target !== document.activeElement;
    if (isElsewhere && event.inputType.startsWith("history")) event.preventDefault();
  });

  // Under Wayland, an input method carries its unfinished word on to a field that is clicked, unless the focus is
  // nowhere in between. By then the page has already been told that the composition ended.
  let composedIn: EventTarget | null = null;
  addEventListener("compositionstart", ({ target }) => (composedIn = target));
  addEventListener("pointerdown", ({ target }) => {
    const focused = document.activeElement;
    if (focused !== composedIn || focused === target || !isTextField(focused) || !isTextField(target)) return;
    focused.blur();
    target.focus({ preventScroll: true });
  });
}
