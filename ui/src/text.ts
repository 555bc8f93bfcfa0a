/** "1 item", "3,572 items". */
export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

export function fileName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}

export function fileStem(path: string): string {
  return fileName(path).replace(/\.[^.]+$/, "");
}

/** "1:05" or "2:00:07", for lengths and places that need not name a frame. */
export function clock(ns: number): string {
  const seconds = Math.floor(ns / 1e9);
  const two = (part: number): string => String(part).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return hours > 0 ? `${hours}:${two(minutes)}:${two(seconds % 60)}` : `${minutes}:${two(seconds % 60)}`;
}

export function letter(index: number): string {
  return String.fromCharCode(65 + index);
}

let dates: Intl.DateTimeFormat | undefined;

export function when(timeMs: number): string {
  // Made on first use, since loading the calendar would slow the start.
  dates ??= new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return dates.format(timeMs);
}

/** Without the sign. */
export function percent(rate: number | null): string {
  return rate === null ? "–" : (rate * 100).toFixed(1);
}
