import { remembered } from "./store";

export const theme = remembered<"system" | "light" | "dark">("theme", "system");

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function isDark(): boolean {
  return theme.get() === "system" ? systemIsDark.matches : theme.get() === "dark";
}

export function toggleTheme(): void {
  const dark = !isDark();
  // Choosing what the system has goes back to following it.
  theme.set(dark === systemIsDark.matches ? "system" : dark ? "dark" : "light");
}

export function followTheme(): void {
  const apply = (): void => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  };
  apply();
  theme.subscribe(apply);
  systemIsDark.addEventListener("change", apply);
}
