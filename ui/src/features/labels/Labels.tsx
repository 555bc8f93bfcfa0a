import "./labels.css";

import { ChartBarBig, Grid3x3, ListPlus, Tag } from "lucide-react";
import type { ReactNode } from "react";
import { useCommands } from "../../commands";
import { Button, CommandMenu, dialog, TabbedPane } from "../../components";
import { AskDialog } from "./AskDialog";
import { Bench } from "./Bench";
import { ContactSheet } from "./ContactSheet";
import { Coverage } from "./Coverage";
import { labelCommands as commands } from "./commands";
import { exportLabels, importLabels } from "./files";
import { OneShot } from "./OneShot";
import { useReels } from "./queries";
import { tab } from "./view";

const TABS = [
  { name: "shot", title: "One shot", icon: Tag, View: () => <Bench View={OneShot} /> },
  { name: "sheet", title: "Contact sheet", icon: Grid3x3, View: () => <Bench View={ContactSheet} /> },
  { name: "coverage", title: "Coverage", icon: ChartBarBig, View: Coverage },
] as const;

export function Labels(): ReactNode {
  const { reels, place } = useReels();
  const reel = reels?.[place];
  const video = reel?.video ?? null;
  useCommands(commands, {
    ask: () => dialog.set(<AskDialog />),
    importAll: () => importLabels(null),
    importHere: video !== null && (() => importLabels(video)),
    exportTable: () => exportLabels(null),
    exportElan: video !== null && (() => exportLabels(reel ?? null)),
  });
  return (
    <TabbedPane label="Labels" tabs={TABS} current={tab} commands={commands}>
      <Button icon={ListPlus} command={commands.ask}>
        Make questions…
      </Button>
      <CommandMenu
        label="Import and export labels"
        groups={[
          [commands.importAll, commands.importHere],
          [commands.exportTable, commands.exportElan],
        ]}
      />
    </TabbedPane>
  );
}
