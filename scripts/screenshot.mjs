// Remakes docs/images/annotate.png from the demo, in the real window. Build first.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { desktop, sleep } from "../tests/window/harness.mjs";

const folder = join(import.meta.dirname, "../docs/images");
mkdirSync(folder, { recursive: true });

let close;
const desk = await desktop({ after: (cleanUp) => (close = cleanUp) });
try {
  desk.env.GTK_THEME = "Adwaita:dark";
  await desk.launch("--demo");
  await desk.shows("[data-testid=frame-number]", "336");
  desk.press(...Array(9).fill("shift+Right"));
  await desk.shows("[data-testid=frame-number]", "426");
  // The filmstrip and the shots fill in behind the picture.
  await sleep(8000);
  desk.screenshot(join(folder, "annotate.png"));
} finally {
  await close();
}
