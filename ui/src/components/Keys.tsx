import type { ReactNode } from "react";
import { spelled } from "../commands/chords";
import { type Command, keysOf } from "../commands/table";

/** A command's first key, or all of them. */
export function Keys({ command, all = false }: { command: Command; all?: boolean }): ReactNode {
  const keys = keysOf(command).slice(0, all ? undefined : 1);
  if (keys.length === 0) return null;
  return (
    <span className="keys">
      {keys.map((chord) => (
        <kbd key={chord}>{spelled(chord)}</kbd>
      ))}
    </span>
  );
}
