import {
  Check,
  CheckCheck,
  CircleHelp,
  ClipboardCheck,
  type LucideIcon,
  PencilLine,
  Split,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import type { ItemState } from "../backend";
import { Badge, type Tone } from "../components";

export const STATES: Record<ItemState, { title: string; tone: Tone; icon: LucideIcon }> = {
  draft: { title: "Draft", tone: "plain", icon: PencilLine },
  proposal: { title: "Proposal", tone: "plain", icon: CircleHelp },
  mixed_dimensions: { title: "Mixed options", tone: "accent", icon: Split },
  ready: { title: "Ready", tone: "good", icon: Check },
  in_review: { title: "In review", tone: "accent", icon: ClipboardCheck },
  accepted: { title: "Accepted", tone: "good", icon: CheckCheck },
  rejected: { title: "Rejected", tone: "bad", icon: X },
};

export function StateBadge({ state }: { state: ItemState }): ReactNode {
  const { title, tone, icon } = STATES[state];
  return (
    <Badge tone={tone} icon={icon}>
      {title}
    </Badge>
  );
}
