// A Wayland compositor, sway, whose screen and keyboard are those of an X display. X events reach its clients as
// Wayland's, so the harness presses keys and reads pixels as it does without it.

import { execFileSync, spawn } from "node:child_process";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const NOBODY = 65534;

export class Compositor {
  #folder = mkdtempSync(join(tmpdir(), "clipwright-sway-"));
  #process;
  /** For its clients. */
  env = { GDK_BACKEND: "wayland", XDG_RUNTIME_DIR: this.#folder, WAYLAND_DISPLAY: "wayland-1" };

  constructor(display, size) {
    const config = join(this.#folder, "config");
    const settings = ["xwayland disable", "swaybg_command -", "default_border none", `output * mode ${size}`];
    writeFileSync(config, settings.join("\n"));
    // sway does not run as root.
    const user = process.getuid() === 0 && { uid: NOBODY, gid: NOBODY };
    if (user) chownSync(this.#folder, user.uid, user.gid);
    this.#process = spawn("sway", ["--config", config], {
      ...user,
      stdio: "ignore",
      env: {
        PATH: process.env.PATH,
        DISPLAY: display,
        XDG_RUNTIME_DIR: this.#folder,
        SWAYSOCK: join(this.#folder, "ipc"),
        WLR_BACKENDS: "x11",
        WLR_RENDERER: "pixman",
      },
    });
  }

  /** Takes the arguments of swaymsg. */
  ask(...args) {
    const socket = join(this.#folder, "ipc");
    return JSON.parse(execFileSync("swaymsg", ["--raw", "--socket", socket, ...args], { stdio: "pipe" }));
  }

  windows() {
    const below = (node) => [node, ...[...node.nodes, ...node.floating_nodes].flatMap(below)];
    return below(this.ask("--type", "get_tree")).filter(({ pid }) => pid);
  }

  stop() {
    this.#process.kill("SIGKILL");
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
