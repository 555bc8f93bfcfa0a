// What the program asks of a Wayland desktop, beyond the main job.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { until } from "../harness.mjs";
import { FRAME, withFootage } from "./footage.mjs";

test("the window is a Wayland client that its launcher knows, and plays, copies, fills the screen and closes", async (t) => {
  const { desk, watch } = await withFootage(t);
  await watch();
  const window = () => desk.compositor.windows()[0];
  assert.equal(window().shell, "xdg_shell");
  assert.doesNotMatch(readFileSync(`/proc/${window().pid}/environ`, "utf8"), /(^|\0)DISPLAY=/);
  const launcher = readFileSync(new URL("../../../assets/linux/clipwright.desktop", import.meta.url), "utf8");
  assert.equal(window().app_id, launcher.match(/^StartupWMClass=(.*)$/m)[1]);

  const picture = async () => desk.grey(await desk.find("[data-testid=picture]"), "32x24");
  const first = await picture();
  desk.press("space");
  await desk.shows(FRAME, "99");
  await until(async () => !(await picture()).equals(first));

  desk.press("ctrl+shift+c");
  const png = await until(() => desk.run("wl-paste", "--type", "image/png"));
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [320, 240]);

  desk.press("f");
  await until(() => window().fullscreen_mode === 1);
  desk.press("Escape");
  await until(() => window().fullscreen_mode === 0);

  desk.askToClose();
  await until(() => !desk.isOpen());
});
