/** From a key press to the chords that it may mean, on any keyboard layout. */

export type Press = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

/** What a US keyboard has at these places, without and with Shift. */
const US_PUNCTUATION: Record<string, string> = {
  Comma: ",<",
  Period: ".>",
  Slash: "/?",
  BracketLeft: "[{",
  BracketRight: "]}",
  Minus: "-_",
  Equal: "=+",
  Semicolon: ";:",
  Backslash: "\\|",
};

/**
 * Best first. What the key types counts if it is ASCII, so AZERTY's letters are where they are printed.
 * Otherwise its place counts, so that the keys work while a Cyrillic or Arabic layout is on.
 */
export function chordsOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: Press): string[] {
  const held = `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}`;
  const shifted = `${held}${shiftKey ? "Shift+" : ""}`;
  // AZERTY types its digits with Shift.
  const digit = /^Digit\d$/.test(code) ? [held + code.slice(-1)] : [];

  if (key === " ") return [`${shifted}Space`];
  if (/^[a-z]$/i.test(key))
    return [shifted + key.toUpperCase()].filter((chord) => !(metaKey && OF_THE_MAC.includes(chord)));
  // Shift is part of typing a sign, and differs between layouts.
  if (/^[!-~]$/.test(key)) return [held + key, ...digit];
  if (/^Key[A-Z]$/.test(code) && !isNamed(key)) return [shifted + code.slice(-1)];
  const sign = US_PUNCTUATION[code]?.[shiftKey ? 1 : 0];
  if (sign !== undefined) return [held + sign];
  return digit.length > 0 ? digit : [shifted + key];
}

/** "Escape" or "ArrowLeft", which some layouts put on letter keys. */
function isNamed(key: string): boolean {
  return /^[A-Z][a-z]/.test(key) && key !== "Dead" && key !== "Unidentified";
}

const SYMBOLS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

const IS_MAC = globalThis.navigator?.platform.startsWith("Mac") ?? false;

/** With Command, a Mac's own menu has these. There they are pressed with Control. */
const OF_THE_MAC = ["Ctrl+H", "Ctrl+M"];

export function spelled(chord: string, isMac = IS_MAC): string {
  const keys = chord.replace(/[A-Za-z]+$/, (key) => SYMBOLS[key] ?? key);
  if (!isMac) return keys;
  return keys.replace("Ctrl+", OF_THE_MAC.includes(chord) ? "Control+" : "Cmd+").replace("Alt+", "Option+");
}

export const UNDO_KEYS = spelled("Ctrl+Z");
