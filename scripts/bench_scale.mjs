// Times the bulk commands and the real window on a project of 100,000 items and 10,000 sources, beside one a tenth
// of its size. The items are ShotBench's, repeated under new ids, with its taxonomy.
// Usage: CLIPWRIGHT_BIN=target/release node scripts/bench_scale.mjs [all|commands|window] [RUNS]

import { copyFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { data, desktop, sleep } from "../tests/window/harness.mjs";
import { writeItems } from "../tests/window/manyItems.mjs";

const SIZES = [10_000, 100_000];
const RUNS = Number(process.argv[3] ?? 3);
const COUNT_CHANGES =
  "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute('SELECT count(*) FROM change').fetchone())";

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function makeProject(desk, items, project) {
  rmSync(project, { force: true });
  desk.cli("new", project);
  desk.cli("taxonomy", "import", project, data("shotbench/category.json"));
  return seconds(desk, "import", project, items);
}

function seconds(desk, ...command) {
  const start = performance.now();
  try {
    desk.run(desk.program, "--json", ...command);
  } catch (error) {
    // Findings are no failure.
    if (error.status !== 1) throw error;
  }
  return (performance.now() - start) / 1000;
}

function timeCommands(desk, items) {
  const [project, other, out, copy] = ["p", "other", "out.jsonl", "copy"].map((name) =>
    join(desk.home, name),
  );
  const times = { import: makeProject(desk, items, project) };
  for (const path of [out, copy]) rmSync(path, { force: true });
  copyFileSync(project, other);
  const commands = {
    items: ["items", project],
    stats: ["stats", project],
    lint: ["lint", project],
    audit: ["audit", project],
    export: ["export", project, out, "--format", "jsonl", "--as-is"],
    refine: ["refine", other, "--policy", "paper"],
    merge: ["merge", project, other],
    undo: ["undo", other],
    check: ["check", project],
    "copy --without-history": ["copy", project, copy, "--without-history"],
  };
  for (const [name, command] of Object.entries(commands)) times[name] = seconds(desk, ...command);
  return times;
}

/** Milliseconds from the last key of each of `acts` going down to `selector` changing on the page. */
async function answers(desk, selector, acts) {
  await desk.look((selector) => {
    window.waits = [];
    window.pressed = null;
    window.hears ??= addEventListener("keydown", () => (window.pressed = performance.now()), true) ?? true;
    window.watcher?.disconnect();
    window.watcher = new MutationObserver(() => {
      if (window.pressed !== null) window.waits.push(performance.now() - window.pressed);
      window.pressed = null;
    });
    const everything = {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["aria-label"],
    };
    window.watcher.observe(document.querySelector(selector), everything);
  }, selector);
  for (const act of acts) {
    await act();
    await sleep(700);
  }
  const waits = await desk.look(() => window.waits);
  if (waits.length < acts.length)
    throw new Error(`${selector} answered ${waits.length} of ${acts.length} times`);
  return median(waits);
}

async function timeScrolling(desk) {
  await desk.look(() => {
    const scroller = document.querySelector(".item-table").parentElement;
    window.gaps = [];
    let last = performance.now();
    const step = () => {
      window.gaps.push(performance.now() - last);
      last = performance.now();
      scroller.scrollTop += 64;
      if (window.gaps.length < 200) requestAnimationFrame(step);
    };
    requestAnimationFrame(step);
  });
  while ((await desk.look(() => window.gaps.length)) < 200) await sleep(2000);
  return median(await desk.look(() => window.gaps));
}

async function timeWindow(desk, project) {
  const times = {};
  const start = performance.now();
  await desk.launch(project);
  await desk.find(".item-table tbody td:nth-child(3)");
  times["start to first rows"] = performance.now() - start;
  await sleep(2000);

  const key = (name) => () => desk.press(name);
  desk.press("slash");
  await desk.find("input:focus");
  const narrowing = [..."1234"].map(key).concat(Array(4).fill(key("BackSpace")));
  times.search = await answers(desk, ".pane-bar output", narrowing);
  const choose = (arrow) => async () => {
    desk.press("Return");
    await desk.find(".popover");
    desk.press(arrow);
    await sleep(300);
    desk.press("Return");
  };
  for (const filter of ["category", "state"]) {
    desk.press("Tab");
    times[`filter by ${filter}`] = await answers(
      desk,
      ".pane-bar output",
      ["Down", "Up", "Down", "Up"].map(choose),
    );
  }
  times["a frame of scrolling"] = await timeScrolling(desk);

  await desk.click(".item-table tbody tr:nth-child(15) td:nth-child(3)");
  const edit = async () => {
    await desk.click(".stem textarea");
    desk.press("ctrl+Home", "x");
    await sleep(500);
    desk.press("Escape");
  };
  times["save an edit"] = await answers(desk, ".top-bar-tools", Array(5).fill(edit));
  await desk.kill();
  rmSync(desk.env.XDG_DATA_HOME, { recursive: true });
  return times;
}

function report(unit, digits, [small, large]) {
  for (const name of Object.keys(small[0])) {
    const [few, many] = [small, large].map((runs) => median(runs.map((run) => run[name])));
    const cells = [few, many].map((time) => `${time.toFixed(digits)} ${unit}`.padStart(11));
    console.log(`${name.padEnd(24)}${cells.join("")}${(many / few).toFixed(1).padStart(7)} ×`);
  }
}

async function eachRun(measure) {
  const sizes = SIZES.map(() => []);
  for (let run = 0; run < RUNS; run++) {
    for (const at of SIZES.keys()) sizes[at].push(await measure(at));
  }
  return sizes;
}

let close;
const desk = await desktop({ after: (cleanUp) => (close = cleanUp) });
try {
  const files = SIZES.map((size) => writeItems(desk, size));
  const projects = SIZES.map((size) => join(desk.home, `${size}.clipwright`));
  for (const [at, project] of projects.entries()) {
    makeProject(desk, files[at], project);
    const changes = Number(desk.run("python3", "-c", COUNT_CHANGES, project));
    console.log(`${SIZES[at]} items: ${changes} changes, ${Math.round(statSync(project).size / 1e6)} MB`);
  }
  if (process.argv[2] !== "window") report("s", 2, await eachRun((at) => timeCommands(desk, files[at])));
  if (process.argv[2] !== "commands") report("ms", 0, await eachRun((at) => timeWindow(desk, projects[at])));
} finally {
  await close();
}
