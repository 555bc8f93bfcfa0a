/** From a key press to the chords that it may mean, on any keyboard layout. */

import { fromMac, IS_MAC, onMac } from "./mac";

type Modifiers = Pick<KeyboardEvent, "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;
export type Press = Modifiers & Pick<KeyboardEvent, "key" | "code" | "getModifierState">;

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

/** Greek and Hebrew have signs at these letters' places, and the letters nowhere. */
const SIGNS_FOR_LETTERS: Record<string, string> = { KeyQ: ";:/", KeyW: "'" };

const SIGN = /^[!-/:-@[-`{-~]$/;

/** Best first, as the table of commands writes them. */
export function chordsOf(press: Press, isMac = IS_MAC): string[] {
  const { key, ctrlKey, metaKey, altKey } = press;
  // AltGr, which Windows also makes of Ctrl+Alt, and a Mac's Option are for typing: only a sign typed so can be a key.
  const isTyping = isMac ? altKey && !ctrlKey && !metaKey : press.getModifierState("AltGraph");
  if (isTyping && !isNamed(key)) return SIGN.test(key) ? [key] : [];

  const held = Object.entries(
    isMac
      ? { Cmd: metaKey, Control: ctrlKey, Option: altKey }
      : { Super: metaKey, Ctrl: ctrlKey, Alt: altKey },
  )
    .map(([name, isHeld]) => (isHeld ? `${name}+` : ""))
    .join("");
  const chords = keysMeant(press).map((key) => held + key);
  return isMac ? chords.flatMap(fromMac) : chords;
}

/**
 * What the key types counts if it is ASCII, so AZERTY's letters are where they are printed.
 * Otherwise its place counts, so that the keys work while a Cyrillic or Arabic layout is on.
 */
function keysMeant({ key, code, shiftKey }: Press): string[] {
  const shift = shiftKey ? "Shift+" : "";
  // AZERTY types its digits with Shift.
  const digit = /^Digit\d$/.test(code) ? [code.slice(-1)] : [];
  const letter = /^Key[A-Z]$/.test(code) ? [shift + code.slice(-1)] : [];

  if (key === " ") return [`${shift}Space`];
  if (/^[a-z]$/i.test(key)) return [shift + key.toUpperCase()];
  // Shift is part of typing a sign, and differs between layouts.
  if (/^[!-~]$/.test(key)) return [key, ...(SIGNS_FOR_LETTERS[code]?.includes(key) ? letter : digit)];
  if (letter.length > 0 && !isNamed(key)) return letter;
  const sign = US_PUNCTUATION[code]?.[shiftKey ? 1 : 0];
  if (sign !== undefined) return [sign];
  return digit.length > 0 ? digit : [shift + key];
}

/** For a click or a drag. On a Mac, a click with Control is a right click. */
export function holdsCtrl({ ctrlKey, metaKey }: Modifiers, isMac = IS_MAC): boolean {
  return isMac ? metaKey : ctrlKey;
}

/** "Escape" or "ArrowLeft", which some layouts put on letter keys. */
function isNamed(key: string): boolean {
  return /^[A-Z][a-z\d]/.test(key) && key !== "Dead" && key !== "Unidentified";
}

const SYMBOLS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

/** The key that a Mac's laptop calls Delete is Backspace. */
const MAC_SYMBOLS: Record<string, string> = { ...SYMBOLS, Delete: "Fn+Delete", Backspace: "Delete" };

export function spelled(chord: string, isMac = IS_MAC): string {
  const [keys, symbols] = isMac ? [onMac(chord), MAC_SYMBOLS] : [chord, SYMBOLS];
  return keys.replace(/[A-Za-z]+$/, (key) => symbols[key] ?? key);
}

export const UNDO_KEYS = spelled("Ctrl+Z");
