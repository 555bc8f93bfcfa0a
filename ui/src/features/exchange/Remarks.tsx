import type { ReactNode } from "react";
import type { Diagnostic } from "../../backend";
import { SeverityIcon } from "../../item/SeverityIcon";

/** The backend's warnings, which are worded to follow "warning:". */
export function Remarks({ lines, label }: { lines: (Diagnostic | string)[]; label: string }): ReactNode {
  if (lines.length === 0) return null;
  const severities = new Map(
    lines.map((line) =>
      typeof line === "string" ? [line, "warning" as const] : [line.message, line.severity],
    ),
  );
  return (
    <ul className="remarks" aria-label={label}>
      {[...severities].map(([line, severity]) => (
        <li key={line}>
          <SeverityIcon severity={severity} />
          <span className="selectable">{line.charAt(0).toUpperCase() + line.slice(1)}</span>
        </li>
      ))}
    </ul>
  );
}
