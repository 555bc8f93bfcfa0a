// Drives the real window. Keys and clicks are X events in a private Xvfb display, and pixels are read off that
// display. WebDriver only starts the program and looks at the page. With CLIPWRIGHT_WAYLAND set, a compositor
// fills that display, and the program is its client.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Compositor } from "./compositor.mjs";

const ROOT = resolve(import.meta.dirname, "../..");
const PROGRAMS = resolve(
  ROOT,
  process.env.CLIPWRIGHT_BIN ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug"),
);
const DATA = resolve(ROOT, "../shared/data");
const PATIENCE_MS = Number(process.env.CLIPWRIGHT_PATIENCE_MS ?? 30_000);
const IS_WAYLAND = Boolean(process.env.CLIPWRIGHT_WAYLAND);

export { sleep };

export const data = (path) => join(DATA, path);

/** Options for a test that reads the sample data. */
export const needsData = { skip: !existsSync(DATA) && !process.env.CI && `${DATA} is absent` };

/** Retries until `check` neither throws nor gives false, null or undefined. */
export async function until(check, patienceMs = PATIENCE_MS) {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      const value = await check();
      assert.ok(value !== false && value != null, `never came true: ${check}`);
      return value;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(60);
    }
  }
}

/** A screen and a home folder of its own, which go when the test `t` ends. */
export async function desktop(t, { width = 1600, height = 900, wayland = IS_WAYLAND } = {}) {
  const home = mkdtempSync(join(tmpdir(), "clipwright-test-"));
  const screen = spawn("Xvfb", ["-displayfd", "1", "-noreset", "-screen", "0", `${width}x${height}x24`], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [number] = await once(screen.stdout, "data");
  const desk = new Desktop(home, `:${String(number).trim()}`);
  t.after(async () => {
    // To show why a test failed.
    if (t.name) desk.keepScreen(t.name);
    await desk.kill();
    desk.stopServices();
    screen.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  if (wayland) await desk.startCompositor(`${width}x${height}`);
  return desk;
}

class Desktop {
  #driver;
  #session;
  #window;
  #services = [];
  compositor;
  program = join(PROGRAMS, "clipwright");

  constructor(home, display) {
    this.home = home;
    this.env = {
      ...process.env,
      DISPLAY: display,
      GDK_BACKEND: "x11",
      HOME: home,
      XDG_DATA_HOME: join(home, "data"),
      XDG_CACHE_HOME: join(home, "cache"),
      XDG_CONFIG_HOME: join(home, "config"),
      // Shared between tests, since GStreamer takes seconds to list its plugins.
      GST_REGISTRY: resolve(PROGRAMS, "gstreamer-registry.bin"),
      // Likewise, and with the command line's tests, so that a speech model is downloaded once.
      HF_HUB_CACHE: resolve(process.env.HF_HOME ?? join(PROGRAMS, "../tmp/huggingface"), "hub"),
      GSETTINGS_BACKEND: "memory",
      NO_AT_BRIDGE: "1",
      LC_ALL: "C.UTF-8",
      TAURI_WEBVIEW_AUTOMATION: "true",
    };
    mkdirSync(this.env.XDG_DATA_HOME);
  }

  async startCompositor(size) {
    this.compositor = new Compositor(this.env.DISPLAY, size);
    Object.assign(this.env, this.compositor.env);
    await until(() => this.compositor.ask("--type", "get_outputs")[0].active);
  }

  /** For a program that shows windows. Under Wayland it has no X display to fall back on. */
  get #clientEnv() {
    return this.compositor ? { ...this.env, DISPLAY: undefined } : this.env;
  }

  /** Starts a part of the desktop, which runs until the test ends. */
  startService(program, ...args) {
    this.#services.push(spawn(program, args, { env: this.#clientEnv, stdio: "ignore", detached: true }));
  }

  stopServices() {
    for (const { pid, exitCode, signalCode } of this.#services)
      if (pid && exitCode === null && signalCode === null) process.kill(-pid, "SIGKILL");
    this.compositor?.stop();
  }

  run(program, ...args) {
    return execFileSync(program, args.map(String), { env: this.env, maxBuffer: 1 << 28, stdio: "pipe" });
  }

  /** Runs the command line as the same person, and gives its JSON. */
  cli(...args) {
    return JSON.parse(this.run(this.program, "--json", ...args));
  }

  async launch(...args) {
    const port = await freePort();
    this.#driver = spawn("WebKitWebDriver", [`--port=${port}`], {
      env: this.#clientEnv,
      stdio: "ignore",
      detached: true,
    });
    this.#session = `http://127.0.0.1:${port}`;
    await until(() => fetch(`${this.#session}/status`));
    const options = { binary: join(PROGRAMS, "clipwright-app"), args };
    const { sessionId } = await this.#ask("/session", {
      capabilities: { alwaysMatch: { "webkitgtk:browserOptions": options } },
    });
    this.#session += `/session/${sessionId}`;
    await this.find("main");
    this.#window = await this.#focus("Clipwright$");
  }

  /** Ends the program with no chance to clean up, as a crash would. */
  async kill() {
    const driver = this.#driver;
    this.#driver = undefined;
    if (!driver) return;
    process.kill(-driver.pid, "SIGKILL");
    await once(driver, "exit");
  }

  /** Presses the window's close button. */
  askToClose() {
    if (this.compositor) this.compositor.ask(`[con_id=${this.#window}] kill`);
    else this.run("python3", join(import.meta.dirname, "close_window.py"), this.#window);
  }

  isOpen() {
    return this.#windowsNamed("Clipwright$").length > 0;
  }

  /** Evaluates `fn` in the page. */
  look(fn, ...args) {
    return this.#ask("/execute/sync", { script: `return (${fn})(...arguments)`, args });
  }

  /** The text, or the value, of everything that matches. */
  texts(selector) {
    return this.look(
      (selector) =>
        [...document.querySelectorAll(selector)].map((e) =>
          e.matches("input, textarea") ? e.value : e.textContent,
        ),
      selector,
    );
  }

  /** Waits until the texts of what matches are `expected`: a list, or one string. */
  shows(selector, expected) {
    return until(
      async () => assert.deepEqual(await this.texts(selector), [expected].flat(), selector) ?? true,
    );
  }

  /** Waits for an element whose text or label holds `text`, and gives its place on the screen. */
  async find(selector, text = "") {
    const locate = (selector, text) => {
      const matches = (e) =>
        `${e.textContent} ${e.getAttribute("aria-label")}`.includes(text) && e.getClientRects().length > 0;
      const element = [...document.querySelectorAll(selector)].find(matches);
      element?.scrollIntoView({ block: "nearest" });
      const box = element?.getBoundingClientRect();
      return box && { x: box.x + screenX, y: box.y + screenY, width: box.width, height: box.height };
    };
    return until(
      async () =>
        (await this.look(locate, selector, text)) ?? assert.fail(`nothing shows ${selector} “${text}”`),
    );
  }

  /** Waits until the element has stopped moving, since answers from the backend can still shift the page. */
  async pointAt(selector, text) {
    const { x, y, width, height } = await until(async () => {
      const box = await this.find(selector, text);
      await sleep(200);
      assert.deepEqual(await this.find(selector, text), box);
      return box;
    });
    this.run("xdotool", "mousemove", Math.round(x + width / 2), Math.round(y + height / 2));
  }

  async click(selector, text) {
    await this.pointAt(selector, text);
    this.run("xdotool", "click", 1);
  }

  /** In xdotool's names: "ctrl+g", "period", "Return". */
  press(...keys) {
    this.run("xdotool", "key", "--delay", 30, ...keys);
  }

  /** A line break is the Enter key. */
  type(text) {
    this.run("xdotool", "type", "--delay", 12, "--", text.replaceAll("\n", "\r"));
  }

  /** Runs the first command that the palette finds for these words. */
  async command(words) {
    this.press("ctrl+k");
    await this.find(".overlay input:focus");
    this.type(`${words}\n`);
    await this.shows(".palette-list[aria-label=Commands]", []);
  }

  /** Answers the system's file dialog that has this title. */
  async chooseFile(title, path) {
    await this.#focus(`^${title}$`);
    await sleep(400);
    // Among recent files, GTK cannot choose a folder.
    if (path.endsWith("/")) this.press("alt+Home");
    this.press("ctrl+l", "ctrl+a");
    this.type(path);
    // GTK ignores Enter until it has looked at the folder. One too many would reach the window behind.
    let polls = 0;
    await until(async () => {
      await sleep(300);
      if (this.#windowsNamed(`^${title}$`).length === 0) return true;
      // On a busy machine the typed path can come out wrong.
      if (polls > 0 && polls % 20 === 0) {
        this.press("ctrl+a");
        this.type(path);
      }
      if (polls++ % 10 === 0) this.press("Return");
    });
    await this.#focus("Clipwright$");
  }

  /** What is on the screen in `box`, scaled to `size` ("64x48"), as bytes of grey. */
  grey(box, size) {
    return this.#grab(box, "-vf", `scale=${size}:flags=area`, "-pix_fmt", "gray", "-f", "rawvideo", "-");
  }

  screenshot(path) {
    this.#grab(undefined, "-y", path);
  }

  /** Only if CLIPWRIGHT_SCREENSHOTS names a folder. */
  keepScreen(name) {
    const folder = process.env.CLIPWRIGHT_SCREENSHOTS;
    if (folder) this.screenshot(join(folder, `${name.replace(/\W+/g, "-")}.png`));
  }

  #grab(box, ...output) {
    const [x, y, width, height] = box ? [box.x, box.y, box.width, box.height].map(Math.round) : [0, 0];
    const size = box ? ["-video_size", `${width}x${height}`] : [];
    return this.run(
      "ffmpeg",
      "-v",
      "error",
      "-f",
      "x11grab",
      "-draw_mouse",
      0,
      ...size,
      "-i",
      `${this.env.DISPLAY}+${x},${y}`,
      "-frames:v",
      1,
      ...output,
    );
  }

  #windowsNamed(pattern) {
    if (this.compositor)
      return this.compositor.windows().flatMap(({ id, name }) => (name?.match(pattern) ? [id] : []));
    try {
      return String(this.run("xdotool", "search", "--onlyvisible", "--name", pattern))
        .trim()
        .split("\n");
    } catch {
      return [];
    }
  }

  /** Under X there is no window manager to do it. A compositor must do it unasked. */
  async #focus(pattern) {
    const window = await until(
      () => this.#windowsNamed(pattern)[0] ?? assert.fail(`no window is called ${pattern}`),
    );
    if (this.compositor) await until(() => this.compositor.windows().find(({ id }) => id === window).focused);
    else this.run("xdotool", "windowfocus", "--sync", window);
    return window;
  }

  async #ask(path, body) {
    const response = await fetch(this.#session + path, {
      method: "POST",
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(60_000),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `WebDriver: ${value?.message}`);
    return value;
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
