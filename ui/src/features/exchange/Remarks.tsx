import type { ReactNode } from "react";
import type { Diagnostic } from "../../backend";
import { WayThere } from "../../item/Diagnostics";
import { SeverityIcon } from "../../item/SeverityIcon";

type Line = Pick<Diagnostic, "severity" | "about" | "message">;

/** The backend's warnings, which are worded to follow "warning:". */
export function Remarks({ lines, label }: { lines: Line[]; label: string }): ReactNode {
  if (lines.length === 0) return null;
  const distinct = new Map(lines.map((line) => [line.message, line]));
  return (
    <ul className="remarks" aria-label={label}>
      {[...distinct.values()].map(({ severity, about, message }) => (
        <li key={message}>
          <SeverityIcon severity={severity} />
          <span className="selectable">
            {message.charAt(0).toUpperCase() + message.slice(1)}
            <WayThere about={about} />
          </span>
        </li>
      ))}
    </ul>
  );
}
