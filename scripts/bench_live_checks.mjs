// Times the live checks in the real window, from a key going down to the findings on the page changing.
// Usage: CLIPWRIGHT_BIN=target/release node scripts/bench_live_checks.mjs

import { join } from "node:path";
import { data, desktop, sleep, until } from "../tests/window/harness.mjs";

const KEYS = 50;
/** A quick typist's pace. */
const BETWEEN_MS = 120;

const cleanUps = [];
const d = await desktop({ after: (cleanUp) => cleanUps.push(cleanUp) });
try {
  const project = join(d.home, "shots.clipwright");
  d.cli("new", project);
  d.cli("import", project, data("shotbench/original.tsv"));
  d.cli("taxonomy", "import", project, data("shotbench/category.json"));
  await d.launch(project);
  d.press("ctrl+4");
  await d.find(".comparison");
  d.press("a");
  await d.click(".option textarea");
  // From here on every key changes the finding "“zz…” is not a term".
  d.press("ctrl+a", "z");
  await d.find(".finding[data-rule=unknown-term]");
  await sleep(1000);
  await d.look(() => {
    let pressed = null;
    window.waits = [];
    addEventListener("keydown", () => (pressed = performance.now()), { capture: true });
    new MutationObserver(() => {
      if (pressed !== null) window.waits.push(performance.now() - pressed);
      pressed = null;
    }).observe(document.querySelector(".findings"), { subtree: true, childList: true, characterData: true });
  });
  d.run("xdotool", "type", "--delay", 2 * BETWEEN_MS, "z".repeat(KEYS));
  await sleep(500);
  const waits = (await until(() => d.look(() => window.waits))).sort((a, b) => a - b);
  const at = (share) => waits[Math.floor(share * (waits.length - 1))].toFixed(0);
  console.log(
    `${waits.length} of ${KEYS} keys: median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms, worst ${at(1)} ms`,
  );
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
