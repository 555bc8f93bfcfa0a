/** What only a Mac has: one menu bar, and files that are opened into the running program. */

import { listen } from "@tauri-apps/api/event";
import {
  Menu,
  MenuItem,
  PredefinedMenuItem,
  type PredefinedMenuItemOptions,
  Submenu,
} from "@tauri-apps/api/menu";
import { commands } from "./bindings";

export type MenuEntry =
  { text: string; accelerator?: string; action: () => void } | PredefinedMenuItemOptions;

export async function setMenuBar(menus: Record<string, MenuEntry[]>): Promise<void> {
  const item = (entry: MenuEntry): Promise<MenuItem | PredefinedMenuItem> =>
    "item" in entry ? PredefinedMenuItem.new(entry) : MenuItem.new(entry);
  const submenus = Object.entries(menus).map(async ([text, entries]) =>
    Submenu.new({ text, items: await Promise.all(entries.map(item)) }),
  );
  await (await Menu.new({ items: await Promise.all(submenus) })).setAsAppMenu();
}

/** Also with those that Finder started the program for. */
export async function onFilesOpened(open: (paths: string[]) => void): Promise<void> {
  const take = async (): Promise<void> => {
    const paths = await commands.takeOpenedFiles();
    if (paths.length > 0) open(paths);
  };
  await listen("files-opened", take);
  await take();
}
