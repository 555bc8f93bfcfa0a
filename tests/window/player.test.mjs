// The player in the real window. Each frame of the test film shows its own number as stripes, which are read
// off the screen.

import assert from "node:assert/strict";
import { readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, until } from "./harness.mjs";

const [PICTURE, NUMBER, MARKS, TIMELINE] = ["picture", "frame-number", "marks", "timeline"].map(
  (id) => `[data-testid=${id}]`,
);
const FRAMES = 300;
const BITS = 9;

function ffmpeg(desk, name, options) {
  const path = join(desk.home, name);
  desk.run("ffmpeg", "-v", "error", ...options.split(" "), path);
  return path;
}

/** Twelve seconds at 25 fps with cuts at frames 100 and 210, in long GOPs with B-frames. */
function film(desk) {
  const shots = [
    ["testsrc2", 100],
    ["smptebars", 110],
    ["testsrc", 90],
  ];
  const sources = shots.map(
    ([source, frames], at) => `${source}=s=576x324:r=25,trim=end_frame=${frames}[s${at}];`,
  );
  const stripes = Array.from(
    { length: BITS },
    (_, bit) => `drawbox=${64 * bit}:0:64:16:white:fill:enable='mod(floor(n/${2 ** bit}),2)'`,
  );
  const graph = `${sources.join("")}[s0][s1][s2]concat=n=3,drawbox=0:0:576:16:black:fill,${stripes};sine=d=12`;
  return ffmpeg(
    desk,
    "film.mp4",
    `-filter_complex ${graph} -preset veryfast -pix_fmt yuv420p -g 120 -bf 3 -movflags faststart`,
  );
}

async function numberOnScreen(desk) {
  const box = await desk.find(PICTURE);
  const stripes = desk.grey({ ...box, y: box.y + 4, height: 8 }, `${BITS}x1`);
  return stripes.reduce((number, level, bit) => number + (level > 128 ? 2 ** bit : 0), 0);
}

async function isAt(desk, frame) {
  await desk.shows(NUMBER, String(frame));
  await until(async () => assert.equal(await numberOnScreen(desk), frame) ?? true);
}

const named = async (desk) => Number((await desk.texts(NUMBER))[0]);

async function goTo(desk, place) {
  desk.press("ctrl+g");
  await desk.find(".go-to.open input");
  desk.type(String(place));
  desk.press("Return");
}

/** Opens the film, and waits until its shots have been found. */
async function watching(t) {
  const desk = await desktop(t);
  await desk.launch(film(desk));
  await isAt(desk, 0);
  await desk.shows(".work", []);
  return desk;
}

/** Every frame number that the page shows from now on. */
async function record(desk) {
  await desk.look((selector) => {
    const number = document.querySelector(selector);
    window.watcher?.disconnect();
    window.seen = [];
    window.watcher = new MutationObserver(() => window.seen.push(Number(number.textContent)));
    window.watcher.observe(number, { characterData: true, childList: true, subtree: true });
  }, NUMBER);
  return () => desk.look(() => window.seen);
}

test("the frame shown is the frame named, by seek, step, play and reverse play", async (t) => {
  const desk = await watching(t);
  await goTo(desk, 122);
  await isAt(desk, 122);
  desk.press("comma", "comma", "Left", "shift+Left", "period");
  await isAt(desk, 110);
  await goTo(desk, "00:00:05:05");
  await isAt(desk, 130);

  let seen = await record(desk);
  desk.press("j");
  await until(async () => (await named(desk)) < 105);
  desk.press("k");
  await desk.find(".play", "Play");
  await isAt(desk, await named(desk));
  const backwards = await seen();
  assert.ok(
    backwards.length > 3 && backwards.every((frame, at) => frame < (backwards[at - 1] ?? 131)),
    `${backwards}`,
  );

  desk.press("j", "j", "j");
  await isAt(desk, 0);
  await desk.find(".play", "Play");
  desk.press("space");
  await until(async () => (await named(desk)) > 10);
  desk.press("space");
  await desk.find(".play", "Play");
  await isAt(desk, await named(desk));

  await goTo(desk, 40);
  desk.press("i", "shift+Right", "o", "End");
  await isAt(desk, FRAMES - 1);
  desk.press("shift+space");
  await isAt(desk, 50);
  await desk.find(".play", "Play");
  seen = await record(desk);
  desk.press("ctrl+l", "shift+space");
  await until(async () => (await seen()).filter((frame) => frame === 40).length > 2);
  assert.ok((await seen()).every((frame) => frame >= 40 && frame <= 50));

  await goTo(desk, FRAMES);
  await desk.find("[role=alert]", "frame 299");
});

test("edges snap to cuts and cues, and cuts can be corrected and the corrections undone", async (t) => {
  const desk = await desktop(t);
  const [project, cues] = [join(desk.home, "p.clipwright"), join(desk.home, "cues.srt")];
  writeFileSync(cues, "1\n00:00:06,000 --> 00:00:07,000\nA line\n");
  desk.cli("new", project);
  desk.cli("transcript", "attach", project, film(desk), cues);
  await desk.launch(project);
  await desk.find("main", "film.mp4");
  desk.press("Return");
  await isAt(desk, 0);
  await desk.shows(".work", []);
  const box = await desk.find(TIMELINE);
  const drag = async (from, to, { y = 10, holding } = {}) => {
    const at = (frame) => [Math.round(box.x + (box.width * frame) / FRAMES), Math.round(box.y + y)];
    if (holding) desk.run("xdotool", "keydown", holding);
    desk.run(
      "xdotool",
      "mousemove",
      ...at(from),
      "mousedown",
      1,
      "sleep",
      0.1,
      "mousemove",
      ...at((from + to) / 2),
    );
    desk.run("xdotool", "sleep", 0.1, "mousemove", ...at(to), "sleep", 0.1, "mouseup", 1);
    if (holding) desk.run("xdotool", "keyup", holding);
  };

  await drag(10, 30.5);
  await isAt(desk, 30);
  desk.press("i", "shift+Right", "o");
  await desk.find(MARKS, "30–40");
  await drag(41, 98);
  await desk.find(MARKS, "30–99");
  await drag(100, 177);
  await desk.find(MARKS, "30–174");
  await drag(175, 208, { holding: "ctrl" });
  await desk.find(MARKS, "30–207");
  await drag(152, 212, { holding: "shift" });
  await desk.find(MARKS, "150–209");

  desk.press("u", "Home", "Down", "Down");
  await isAt(desk, 210);
  await drag(100, 80, { y: 68 });
  await desk.find("button", "Undo: Move a cut");
  await goTo(desk, 50);
  desk.press("c");
  await desk.find("button", "Undo: Add a cut");
  const marksShot = (frames) =>
    until(async () => desk.press("b") ?? (await desk.texts(MARKS))[0]?.startsWith(frames));
  await marksShot("50–79");
  desk.press("ctrl+z", "ctrl+z");
  await marksShot("0–99");

  // A cut is drawn out into a transition, whose frames leave the shot, and then its other end is moved.
  await drag(100, 120, { y: 68, holding: "ctrl" });
  await desk.find("button", "Undo: Move a transition");
  await goTo(desk, 150);
  await isAt(desk, 150);
  await marksShot("120–209");
  await drag(100, 90, { y: 68 });
  await isAt(desk, 90);
  await goTo(desk, 50);
  await isAt(desk, 50);
  await marksShot("0–89");
  desk.press("i", "shift+Right", "o");
  await desk.find(MARKS, "50–60");
  desk.press("shift+b");
  await desk.find("button", "Undo: Add a transition");
  await goTo(desk, 70);
  await isAt(desk, 70);
  await marksShot("61–89");
});

test("the keys work under a Russian layout", async (t) => {
  const desk = await watching(t);
  desk.run("setxkbmap", "ru");
  await desk.look(() => {
    window.typed = "";
    addEventListener("keydown", ({ key }) => (window.typed += key), { capture: true });
  });
  // X key codes, which name places on the keyboard.
  const KEY = { ",": 59, ".": 60, I: 31, O: 32, J: 44, K: 45, L: 46, G: 42, Ctrl: 37 };
  desk.press(KEY["."], KEY["."], KEY["."], KEY[","], KEY.I, KEY["."], KEY.O);
  await isAt(desk, 3);
  await desk.find(MARKS, "2–3");
  assert.equal(await desk.look(() => window.typed), "юююбшющ");
  desk.press(KEY.L);
  await until(async () => (await named(desk)) > 10);
  desk.press(KEY.J);
  await isAt(desk, 0);
  desk.run("xdotool", "keydown", KEY.Ctrl, "key", KEY.G, "keyup", KEY.Ctrl);
  await desk.find(".go-to.open input");
});

test("zoom shows the source's own pixels, and a frame and a model's samples can be taken out", async (t) => {
  const desk = await watching(t);
  desk.press("Down", "b", "v");
  await desk.shows(".contact-sheet .faint", ["100", "115", "131", "146", "162", "177", "193", "209"]);
  await desk.click(".dialog .field + .field + .field input");
  desk.press("ctrl+a", "2", "Tab");
  await desk.shows(".contact-sheet .faint", ["100", "125", "150", "175", "200"]);
  await until(async () => (await desk.texts(".contact-sheet img")).length === 5);
  await desk.click(".contact-sheet button", "175");
  await isAt(desk, 175);

  const [saved, expected] = [join(desk.home, "saved.png"), join(desk.home, "expected.png")];
  desk.press("shift+s");
  await desk.chooseFile("Save the frame", saved);
  desk.cli("media", "frame", join(desk.home, "film.mp4"), 175, expected);
  await until(() => readFileSync(saved).equals(readFileSync(expected)));

  await desk.kill();
  await desk.launch(ffmpeg(desk, "large.png", "-f lavfi -i testsrc2=s=3000x2000 -frames:v 1"));
  const canvasWidth = () => desk.look((selector) => document.querySelector(selector)?.width, PICTURE);
  await desk.find(".transport", "Still, 3000×2000");
  await until(async () => (await canvasWidth()) > 800 && (await canvasWidth()) < 1600);
  desk.press("z");
  await until(async () => (await canvasWidth()) === 3000);
});

test("a sound file plays with no sound device, and a truncated file says so", async (t) => {
  const desk = await desktop(t);
  await desk.launch(ffmpeg(desk, "tone.wav", "-f lavfi -i sine=d=1.5"));
  await desk.shows("[data-testid=timecode]", "00:00:00.000");
  desk.press("space");
  await desk.shows("[data-testid=timecode]", "00:00:01.490");
  await desk.kill();

  const path = film(desk);
  truncateSync(path, Math.floor(statSync(path).size / 3));
  await desk.launch(path);
  await desk.find(".stage-warnings", "cut short");
  desk.press("End");
  const last = desk.cli("media", "info", path).frames - 1;
  await desk.shows(NUMBER, String(last));
  // The very last pictures may follow B-frames that were lost.
  desk.press("shift+Left");
  await isAt(desk, last - 10);
});
