import {
  Check,
  CircleHelp,
  ClipboardCheck,
  Hourglass,
  type LucideIcon,
  OctagonAlert,
  Pause,
  PencilLine,
  Send,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import type { ItemState } from "../backend";
import { Badge, type Tone } from "../components";

export const STATES: Record<ItemState, { title: string; tone: Tone; icon: LucideIcon }> = {
  draft: { title: "Draft", tone: "plain", icon: PencilLine },
  proposal: { title: "Proposal", tone: "plain", icon: CircleHelp },
  held_back: { title: "Held back", tone: "accent", icon: Hourglass },
  blocked: { title: "Blocked", tone: "bad", icon: OctagonAlert },
  set_aside: { title: "Set aside", tone: "accent", icon: Pause },
  to_review: { title: "To review", tone: "plain", icon: Send },
  in_review: { title: "In review", tone: "accent", icon: ClipboardCheck },
  ready: { title: "Ready", tone: "good", icon: Check },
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
