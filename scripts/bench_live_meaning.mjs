// Times `same-meaning` in the real window: from the last key of an option to the verdict, and how long a key takes to
// reach the screen with the model at work and with no model.
// Usage: CLIPWRIGHT_BIN=target/release node scripts/bench_live_meaning.mjs

import { writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { desktop, sleep } from "../tests/window/harness.mjs";

const ITEM = `question,A,B,C,D,answer
What does the low hum under the dialogue do?,It builds dread,It dates the film,It tells us that it is morning,It hides a cut,A
`;
const TWINS = ["It creates a sense of fear", "It makes the viewer afraid", "It conceals an edit"];
/** Each pause between these starts the model, and the next is typed while it works. */
const BURSTS = "It reminds us|of the engine|that he|heard as|a child|on the|long night|ferry home".split("|");

async function measure(hasModel) {
  const cleanUps = [];
  const d = await desktop({ after: (cleanUp) => cleanUps.push(cleanUp) });
  try {
    const [project, sheet] = ["p.clipwright", "item.csv"].map((name) => join(d.home, name));
    d.env.HF_HUB_CACHE = hasModel ? resolve(dirname(d.program), "../tmp/meaning-hub") : join(d.home, "none");
    if (hasModel) d.cli("models", "get", "meaning");
    writeFileSync(sheet, ITEM);
    d.cli("new", project);
    d.cli("import", project, sheet);
    await d.launch(project);
    await d.find("button", "Items");
    d.press("ctrl+3");
    await d.find("main", "low hum");
    d.press("Return");
    await d.click(".option:nth-child(3) textarea");
    for (const twin of hasModel ? TWINS : []) {
      d.press("ctrl+a");
      d.type(twin);
      const typed = Date.now();
      await d.find(".finding[data-rule=same-meaning]", twin);
      await d.shows(".meaning-status", []);
      console.log(`verdict after ${Date.now() - typed} ms`);
    }
    await d.look(() => {
      window.waits = [];
      const time = ({ timeStamp }) =>
        requestAnimationFrame(() => window.waits.push(performance.now() - timeStamp));
      addEventListener("keydown", time, { capture: true });
    });
    d.press("ctrl+a");
    for (const burst of BURSTS) {
      d.run("xdotool", "type", "--delay", 240, `${burst} `);
      await sleep(450);
    }
    const waits = (await d.look(() => window.waits)).sort((a, b) => a - b);
    const at = (share) => waits[Math.floor(share * (waits.length - 1))].toFixed(0);
    console.log(
      `${hasModel ? "model" : "no model"}, ${waits.length} keys: median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms, worst ${at(1)} ms`,
    );
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

await measure(true);
await measure(false);
