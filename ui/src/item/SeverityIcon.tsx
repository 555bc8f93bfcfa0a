import { Info, OctagonAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Severity } from "../backend";

const LOOKS = {
  error: { Icon: OctagonAlert, title: "Error", color: "var(--bad)" },
  warning: { Icon: TriangleAlert, title: "Warning", color: "var(--accent)" },
  info: { Icon: Info, title: "Note", color: "var(--text-faint)" },
};

export function SeverityIcon({ severity }: { severity: Severity }): ReactNode {
  const { Icon, title, color } = LOOKS[severity];
  return <Icon role="img" aria-label={title} style={{ color }} />;
}
