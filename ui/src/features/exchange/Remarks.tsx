import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

/** The backend's warnings, which are worded to follow "warning:". */
export function Remarks({ lines, label }: { lines: string[]; label: string }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <ul className="remarks" aria-label={label}>
      {[...new Set(lines)].map((line) => (
        <li key={line}>
          <TriangleAlert aria-hidden />
          <span className="selectable">{line.charAt(0).toUpperCase() + line.slice(1)}</span>
        </li>
      ))}
    </ul>
  );
}
