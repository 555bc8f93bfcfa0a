import "./review.css";
import "./talk/talk.css";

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
  UserRound,
} from "lucide-react";
import type { ReactNode } from "react";
import { useCommands } from "../../commands";
import { projectCommands } from "../../commands/project";
import { Button, dialog, type Tab, TabbedPane } from "../../components";
import { status } from "../../state/project";
import { useStore } from "../../state/store";
import { Agreement, measureTable } from "./Agreement";
import { reviewTabs, teamCommands } from "./commands";
import { Decisions, MyInbox } from "./Outcomes";
import { type TabName, tab, useConflicts, useOutcomes, useRubric } from "./queries";
import { DrawDialog, Rounds } from "./Rounds";
import { RubricDialog } from "./RubricDialog";
import { Queue } from "./rate/Queue";
import { Conflicts } from "./team/Conflicts";

function useRatersTabs(): Tab<TabName>[] {
  return [
    { name: "queue", title: "Rate", icon: ClipboardCheck, View: Queue },
    { name: "inbox", title: "Inbox", icon: Inbox, View: MyInbox, waiting: useOutcomes("inbox", 0)?.total },
  ];
}

function Whose(): ReactNode {
  return (
    <Button look="quiet" className="review-whose" icon={UserRound} command={projectCommands.rename}>
      <bdi className="one-line">{useStore(status)?.author}</bdi>
    </Button>
  );
}

/** All that a packet for rating shows. */
export function RatingPacket(): ReactNode {
  return (
    <TabbedPane label="Review" tabs={useRatersTabs()} current={tab} commands={reviewTabs}>
      <Whose />
    </TabbedPane>
  );
}

export function Review(): ReactNode {
  const [rubric, conflicts] = [useRubric(), useConflicts()];
  const open = conflicts && conflicts.conflicts.length + conflicts.invalid.length;
  const tabs: Tab<TabName>[] = [
    ...useRatersTabs(),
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
      <Whose />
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
