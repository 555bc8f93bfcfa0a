// Labelling shots, one by one and on the contact sheet, and making questions of the labels.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, until } from "./harness.mjs";

const PATTERNS = ["smptebars", "testsrc", "rgbtestsrc", "testsrc2", "yuvtestsrc"];
const SHOT = "[data-testid=shot-number]";
const QUESTION = ".strip-head h2";

/** A project with the cinematography terms, and a film with sound whose shots are these filters' first second. */
function makeProject(desk, shots) {
  const [project, film] = ["p.clipwright", "film.mp4"].map((name) => join(desk.home, name));
  const each = shots.map((shot, at) => `${shot},trim=end_frame=25,setsar=1,format=yuv420p[s${at}];`).join("");
  const graph = `${each}${shots.map((_, at) => `[s${at}]`).join("")}concat=n=${shots.length};sine=d=${shots.length}`;
  desk.run("ffmpeg", "-v", "error", "-filter_complex", graph, "-preset", "ultrafast", film);
  desk.cli("new", project);
  desk.cli("media", "add", project, film);
  desk.cli("taxonomy", "preset", project, "cinematography");
  return { project, film };
}

const TEN_SHOTS = ["", ",negate"].flatMap((look) =>
  PATTERNS.map((pattern) => `${pattern}=s=320x180:r=25${look}`),
);

/** A window that slides over a blotchy picture. */
const panning = (x, seed) =>
  `life=s=66x24:seed=${seed}:ratio=0.5,trim=end_frame=1,scale=528:192,loop=24:1,setpts=N/25/TB,crop=320:180:${x}:0`;

test("ten shots get three labels each in 50 keys, and five more make questions that cannot be guessed", async (t) => {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const { project } = makeProject(desk, TEN_SHOTS);
  await desk.launch(project);
  await desk.find(".card");
  let keys = 0;
  const press = (...pressed) => {
    keys += pressed.join("+").split("+").length;
    desk.press(...pressed);
  };
  const labelAll = async (question, digits) => {
    await desk.shows(QUESTION, question);
    await desk.shows(SHOT, "Shot 1 of 10");
    press(...digits);
    await desk.find(".strip-end");
  };

  press("ctrl+8");
  await labelAll("What size of shot is this?", "1357135726");
  press("Next");
  await labelAll("Going by how many people it features, what kind of shot is this?", "123412341t");
  press("Next", "Next", "Next", "Next");
  await labelAll("From what angle does the camera see the subject?", "1321321321");
  await desk.shows(".subject-row .small", ["10 of 10", "10 of 10", "10 of 10"]);
  assert.ok(keys <= 50, `${keys} keys`);
  t.diagnostic(`${keys} keys for the labels`);

  keys = 0;
  press("q");
  await desk.find(".dialog .checkbox", "no narrator");
  press("n");
  await desk.find(".dialog .checkbox[data-selected]");
  press("Return");
  await desk.find(".notice", "Made 27 questions");
  assert.ok(keys <= 5, `${keys} keys`);

  const items = desk.cli("items", project);
  const keyOf = ({ options }) => options.find(({ key }) => key).text;
  assert.deepEqual(
    items
      .filter(({ start_ms }) => start_ms === 1000)
      .map(keyOf)
      .sort(),
    ["2 shot", "High angle", "Medium Wide"],
  );
  assert.deepEqual(desk.cli("ready", project), { ready: 27, blocked: [], warnings: [] });
  const { overall, by_category } = desk.cli("audit", project);
  for (const { blind, chance } of [overall, ...Object.values(by_category)])
    assert.ok(blind <= chance + 1e-9, `${blind} against ${chance}`);
});

test("a shot loops, pinned subclasses are asked in turn, and the contact sheet shows the odd one out", async (t) => {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const { project, film } = makeProject(desk, TEN_SHOTS);
  desk.cli("labels", "set", project, film, "Close Up", "--shot", 2, "--author", "Them");
  await desk.launch(project);
  await desk.find(".card");
  desk.press("ctrl+8");
  await desk.shows(SHOT, "Shot 1 of 10");
  desk.press("p", "Next", "p", "Prior", "1", "2");
  await desk.shows(SHOT, "Shot 2 of 10");
  await desk.shows(QUESTION, "What size of shot is this?");
  assert.doesNotMatch(
    (await desk.texts(".strip"))[0],
    /Them/,
    "another's label is hidden until one has answered",
  );

  const frame = async () => Number((await desk.texts("[data-testid=frame-number]"))[0]);
  let last = await until(async () => (await frame()) >= 25 && frame());
  const seen = [last];
  await until(async () => {
    const [before, now] = [last, await frame()];
    seen.push(now);
    last = now;
    return now < before;
  });
  assert.deepEqual(
    seen.filter((shown) => shown < 25 || shown >= 50),
    [],
  );

  desk.press("g");
  await desk.shows("[data-testid=sheet-count]", "10 shots");
  await until(() =>
    desk.look(() => [...document.querySelectorAll(".shot-poster")].every(({ width }) => width > 0)),
  );
  desk.press("shift+Right", "shift+Right", "shift+Right");
  await desk.shows("[data-testid=sheet-count]", "10 shots, 4 selected");
  desk.press("1");
  const disputed = (await until(async () => (await desk.texts(".shot-label.disputed"))[0])).split("; ");
  assert.ok(disputed.includes("Them: Close Up") && disputed.length === 2, disputed.join());

  await desk.click(".label-bar .select", "All shots");
  await desk.click(".menu-item", "Extreme Wide");
  await desk.shows(".shot-caption .faint", ["1", "3", "4", "5"]);
  await desk.click(".shot-card:nth-child(3)");
  await desk.find(".shot-card:nth-child(3)[aria-pressed=true] .shot-playing[data-begun]");
  desk.press("7");
  await desk.shows(".shot-caption .faint", ["1", "3", "5"]);
  desk.press("ctrl+z");
  await desk.shows(".shot-caption .faint", ["1", "3", "4", "5"]);

  desk.press("c");
  await desk.find(".label-coverage tr", "Close Up00–4 more");
  await desk.click(".label-coverage button", "Settle 1 dispute");
  await desk.shows(".shot-caption .faint", ["2"]);
  desk.press("6");
  await desk.shows(".shot-label", "Close Up");

  await desk.command("Export this video's labels");
  await desk.chooseFile("Export labels", join(desk.home, "film.eaf"));
  await desk.find(".notice", "Exported 8 labels");
});

test("one key confirms a camera move, and labels and questions follow a corrected cut", async (t) => {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const { project } = makeProject(desk, [panning("n*4", 1), panning("200-n*4", 2), TEN_SHOTS[0]]);
  const labelled = (subclass) =>
    desk
      .cli("labels", "list", project)
      .filter((label) => label.subclass === subclass)
      .map(({ start_ms, end_ms, label }) => [start_ms, end_ms, label]);
  await desk.launch(project);
  await desk.find(".card");
  desk.press("ctrl+8");
  await desk.click(".subject-row .side-row", "pan");
  await desk.find(".move-proposal", "Pan right");
  assert.deepEqual(labelled("pan"), []);
  desk.press("Return");
  await desk.find(".move-proposal", "Pan left");
  desk.press("Return", "Up");
  await desk.shows(".own-labels .badge", ["Pan left", "Not Static shot"]);
  assert.equal(desk.cli("labels", "ask", project, "--no-narrator").made, 2);

  desk.press("a");
  await desk.shows(".workspace-tab[aria-current]", "Annotate");
  await desk.shows("[data-testid=frame-number]", "25");
  // The timeline knows the cut once it can mark the shot.
  await until(async () => {
    desk.press("b", "shift+o");
    const isAtEnd = async () => (await desk.texts("[data-testid=frame-number]"))[0] === "49";
    if (await until(isAtEnd, 1000).catch(() => false)) return true;
    desk.press("Home", "shift+Right", "shift+Right", "shift+Right");
  });
  desk.press("shift+i", "period", "period", "shift+c");
  await until(
    () =>
      assert.deepEqual(labelled("pan"), [
        [0, 1080, "Pan right"],
        [1080, 2000, "Pan left"],
      ]) ?? true,
  );
  const spans = () => desk.cli("items", project).map(({ start_ms, end_ms }) => [start_ms, end_ms]);
  assert.deepEqual(spans(), [
    [0, 1080],
    [1080, 2000],
  ]);
  assert.equal(desk.cli("ready", project).ready, 2);
  desk.press("ctrl+z");
  await until(
    () =>
      assert.deepEqual(spans(), [
        [0, 1000],
        [1000, 2000],
      ]) ?? true,
  );
});
