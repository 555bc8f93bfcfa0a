import { expect, test, vi } from "vitest";
import { listenForKeys } from "./dispatch";

vi.mock("../state/notices", () => ({}));

test("a dialog hears no key that belongs to a composition", () => {
  const window = new EventTarget();
  vi.stubGlobal("window", window);
  vi.stubGlobal("Element", class {});
  vi.stubGlobal("document", { querySelector: (selector) => selector.includes(".overlay") });
  listenForKeys();
  const heard = [];
  window.addEventListener("keydown", ({ order }) => heard.push(order), { capture: true });

  for (const press of [
    { order: "before the end, as in Chromium", isComposing: true, keyCode: 13 },
    { order: "after the end, as in WebKit", isComposing: false, keyCode: 229 },
    { order: "on its own", isComposing: false, keyCode: 13 },
  ])
    window.dispatchEvent(Object.assign(new Event("keydown"), { key: "Enter", ...press }));
  expect(heard).toEqual(["on its own"]);
});
