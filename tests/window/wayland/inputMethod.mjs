// A real input method, fcitx5, for a desktop that has a compositor.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "../harness.mjs";

/**
 * The two ways in which GTK meets it. Through the compositor, a word is composed in its field; through fcitx's own
 * module, it is composed in a window of fcitx's.
 */
export const GTK_MODULES = ["wayland", "fcitx"];

/** Call before `launch`. `engine` is "anthy" for Japanese or "hangul" for Korean, and is on from the start. */
export async function startInputMethod(desk, engine, gtkModule) {
  const folder = join(desk.env.XDG_CONFIG_HOME, "fcitx5");
  mkdirSync(folder, { recursive: true });
  const write = (name, ...lines) => writeFileSync(join(folder, name), lines.join("\n"));
  write("config", "[Behavior]", "ActiveByDefault=True");
  write(
    "profile",
    ...["[Groups/0]", "Name=Default", "Default Layout=us", `DefaultIM=${engine}`],
    ...["[Groups/0/Items/0]", "Name=keyboard-us", "[Groups/0/Items/1]", `Name=${engine}`],
    ...["[GroupOrder]", "0=Default"],
  );

  const bus = `unix:path=${join(desk.home, "bus")}`;
  Object.assign(desk.env, { DBUS_SESSION_BUS_ADDRESS: bus, GTK_IM_MODULE: gtkModule });
  const names = () =>
    String(
      desk.run(
        "dbus-send",
        "--print-reply",
        "--dest=org.freedesktop.DBus",
        "/",
        "org.freedesktop.DBus.ListNames",
      ),
    );
  desk.startService("dbus-daemon", "--session", "--address", bus);
  await until(names);
  desk.startService("fcitx5", ...(gtkModule === "wayland" ? [] : ["--disable", "waylandim"]));
  await until(() => names().includes("org.fcitx.Fcitx5"));
}
