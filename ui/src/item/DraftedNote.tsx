import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import type { DraftedBy } from "../backend";

export function DraftedNote({ by }: { by: DraftedBy | null }): ReactNode {
  if (by === null) return null;
  return (
    <p className="row drafted-note small faint">
      <Bot />
      <span className="selectable">
        Model-drafted by {by.model}, with {by.prompt}
      </span>
    </p>
  );
}
