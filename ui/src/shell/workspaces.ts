import {
  Bot,
  Clapperboard,
  ClipboardCheck,
  Gauge,
  LayoutGrid,
  type LucideIcon,
  Table2,
  Tags,
  Trophy,
  WandSparkles,
} from "lucide-react";
import type { ReactNode } from "react";
import { Annotate } from "../features/annotate/Annotate";
import { Assistant } from "../features/assistant/Assistant";
import { Items } from "../features/items/Items";
import { Labels } from "../features/labels/Labels";
import { Library } from "../features/library/Library";
import { Refine } from "../features/refine/Refine";
import { Results } from "../features/results/Results";
import { Overview } from "../features/review/overview/Overview";
import { Review } from "../features/review/Review";
import type { WorkspaceName } from "../state/place";

export type Workspace = { name: WorkspaceName; title: string; icon: LucideIcon; View: () => ReactNode };

/** In the order of the work. */
export const workspaces: Workspace[] = [
  { name: "overview", title: "Overview", icon: Gauge, View: Overview },
  { name: "library", title: "Library", icon: LayoutGrid, View: Library },
  { name: "annotate", title: "Annotate", icon: Clapperboard, View: Annotate },
  { name: "items", title: "Items", icon: Table2, View: Items },
  { name: "refine", title: "Refine", icon: WandSparkles, View: Refine },
  { name: "review", title: "Review", icon: ClipboardCheck, View: Review },
  { name: "results", title: "Results", icon: Trophy, View: Results },
  { name: "assistant", title: "Assistant", icon: Bot, View: Assistant },
  { name: "labels", title: "Labels", icon: Tags, View: Labels },
];
