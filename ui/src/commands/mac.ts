/** The table of commands names the keys of Linux and Windows. These are the ones that a Mac has for them. */

export const IS_MAC = globalThis.navigator?.platform.startsWith("Mac") ?? false;

/** Where the rule of `onMac` would give a key that macOS, or its text fields, already use. */
const EXCEPTIONS = new Map([
  ["Ctrl+H", "Cmd+Control+H"],
  ["Ctrl+M", "Cmd+Control+M"],
  ["Alt+ArrowLeft", "Cmd+["],
  ["F11", "Control+F"],
]);

/** Ctrl is Cmd. Alt is Control, since Option types letters and deletes words; but Control with an arrow is the system's. */
export function onMac(chord: string): string {
  const alt = /Arrow|Page|Enter/.test(chord) ? "Option+" : "Control+";
  return EXCEPTIONS.get(chord) ?? chord.replace("Ctrl+", "Cmd+").replace("Alt+", alt);
}

/** The chord that `onMac` turns into `pressed`, if there is one. */
export function fromMac(pressed: string): string[] {
  const byRule = pressed.replace("Cmd+", "Ctrl+").replace(/Control\+|Option\+/, "Alt+");
  const chord = [...EXCEPTIONS.keys(), byRule].find((chord) => onMac(chord) === pressed);
  return chord === undefined ? [] : [chord];
}
