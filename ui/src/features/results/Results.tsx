import "./results.css";

import {
  ChartColumn,
  Files,
  FileText,
  GitCompareArrows,
  MessagesSquare,
  Plus,
  SearchCheck,
  Trophy,
} from "lucide-react";
import type { ReactNode } from "react";
import { backend, chooseDestination } from "../../backend";
import { useCommands } from "../../commands";
import { Button, dialog, EmptyState, Select, type Tab, TabbedPane } from "../../components";
import { runJob } from "../../state/jobs";
import { notify } from "../../state/notices";
import { status } from "../../state/project";
import { useStore } from "../../state/store";
import { fileName } from "../../text";
import { resultCommands, resultTabs } from "./commands";
import { Compare, Leaderboard, Plots } from "./figures/pages";
import { KeysPicker } from "./pickers";
import { Replies } from "./replies/Replies";
import { Suspects } from "./replies/Suspects";
import { chooseRuns, ReleaseDialog } from "./runs/add";
import { Runs } from "./runs/Runs";
import { scoring, type TabName, tab, useOverview } from "./view";

const TABS: Tab<TabName>[] = [
  { name: "leaderboard", title: "Leaderboard", icon: Trophy, View: Leaderboard },
  { name: "plots", title: "Plots", icon: ChartColumn, View: Plots },
  { name: "compare", title: "Compare", icon: GitCompareArrows, View: Compare },
  { name: "replies", title: "Replies", icon: MessagesSquare, View: Replies },
  { name: "suspects", title: "Suspects", icon: SearchCheck, View: Suspects },
  { name: "runs", title: "Runs", icon: Files, View: Runs },
];

const READERS = [
  ["careful", "Careful reader"],
  ["shotbench", "ShotBench's reader"],
  ["exact", "Exact reader"],
] as const;

export function Results(): ReactNode {
  const [overview, by] = [useOverview(), useStore(scoring)];
  const hasRuns = overview !== undefined && overview.runs.length > 0;
  useCommands(resultCommands, {
    add: () => chooseRuns(null),
    addForRelease: () => dialog.set(<ReleaseDialog />),
    report: hasRuns && saveReport,
  });

  if (!overview) return <p className="waiting">Reading the replies…</p>;
  if (!hasRuns) {
    const add = (
      <Button look="primary" icon={Plus} command={resultCommands.add}>
        Add runs…
      </Button>
    );
    return (
      <EmptyState icon={Trophy} title="No model has been scored yet" actions={add}>
        Add or drop a model's replies: a workbook from VLMEvalKit or ShotBench, a log of lmms-eval or Inspect,
        NExT-QA's JSON, or any table with a “prediction” column.
      </EmptyState>
    );
  }
  return (
    <TabbedPane label="Results" tabs={TABS} current={tab} commands={resultTabs}>
      <Select
        label="How replies are read"
        hideLabel
        options={[...READERS]}
        value={by.reader}
        onChange={(reader) => scoring.set({ ...by, reader })}
      />
      <KeysPicker />
      <Button icon={FileText} command={resultCommands.report}>
        Report…
      </Button>
      <Button icon={Plus} command={resultCommands.add}>
        Add runs…
      </Button>
    </TabbedPane>
  );
}

async function saveReport(): Promise<void> {
  const to = await chooseDestination("Save the report", `${status.get()?.name} results`, "html");
  if (!to) return;
  await runJob("Writing the report", (job) => backend.saveReport(job, scoring.get(), to.path, to.mayReplace));
  notify(`Saved ${fileName(to.path)}.`);
}
