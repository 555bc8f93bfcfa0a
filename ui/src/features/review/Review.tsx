import "./review.css";

import {
  ClipboardCheck,
  Gavel,
  GitCompareArrows,
  GitMerge,
  Handshake,
  Inbox,
  Package,
  Repeat2,
  SlidersHorizontal,
} from "lucide-react";
import type { ReactNode } from "react";
import { useCommands } from "../../commands";
import { Button, dialog, type Tab, TabbedPane } from "../../components";
import { Agreement, measureTable } from "./Agreement";
import { reviewTabs, teamCommands } from "./commands";
import { Decisions, MyInbox } from "./Outcomes";
import { type TabName, tab, useConflicts, useOutcomes, useRubric } from "./queries";
import { DrawDialog, Rounds } from "./Rounds";
import { RubricDialog } from "./RubricDialog";
import { Queue } from "./rate/Queue";
import { Conflicts } from "./team/Conflicts";

export function Review(): ReactNode {
  const [rubric, conflicts, inbox] = [useRubric(), useConflicts(), useOutcomes("inbox", 0)];
  const open = conflicts && conflicts.conflicts.length + conflicts.invalid.length;
  const tabs: Tab<TabName>[] = [
    { name: "queue", title: "Rate", icon: ClipboardCheck, View: Queue },
    { name: "inbox", title: "Inbox", icon: Inbox, View: MyInbox, waiting: inbox?.total },
    { name: "decisions", title: "Decide", icon: Gavel, View: Decisions },
    { name: "rounds", title: "Rounds", icon: Repeat2, View: Rounds },
    { name: "agreement", title: "Agreement", icon: Handshake, View: Agreement },
    { name: "conflicts", title: "Conflicts", icon: GitCompareArrows, View: Conflicts, waiting: open },
  ];
  useCommands(teamCommands, {
    rubric: rubric !== undefined && (() => dialog.set(<RubricDialog saved={rubric} />)),
    draw: () => dialog.set(<DrawDialog />),
    measureTable,
  });
  return (
    <TabbedPane label="Review" tabs={tabs} current={tab} commands={reviewTabs}>
      <Button look="quiet" icon={SlidersHorizontal} command={teamCommands.rubric}>
        Rubric…
      </Button>
      <Button icon={Package} command={teamCommands.handOut}>
        Hand out…
      </Button>
      <Button icon={GitMerge} command={teamCommands.merge}>
        Merge…
      </Button>
    </TabbedPane>
  );
}
