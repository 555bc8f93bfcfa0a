import "./refine.css";

import { ChartNoAxesGantt, ListChecks, ListTree, ShieldCheck, WandSparkles } from "lucide-react";
import type { ReactNode } from "react";
import { useCommands } from "../../commands";
import { Button, dialog, TabbedPane } from "../../components";
import { Audit } from "./audit/Audit";
import { Checks } from "./Checks";
import { refineCommands } from "./commands";
import { checkMeaning } from "./meaning";
import { Queue } from "./queue/Queue";
import { RefineDialog } from "./RefineDialog";
import { chooseTaxonomy, exportTaxonomy, PresetDialog, proposeTaxonomy } from "./taxonomy/sources";
import { Taxonomy } from "./taxonomy/Taxonomy";
import { tab } from "./view";

const TABS = [
  { name: "queue", title: "Queue", icon: ListChecks, View: Queue },
  { name: "taxonomy", title: "Taxonomy", icon: ListTree, View: Taxonomy },
  { name: "audit", title: "Audit", icon: ChartNoAxesGantt, View: Audit },
  { name: "checks", title: "Checks", icon: ShieldCheck, View: Checks },
] as const;

export function Refine(): ReactNode {
  useCommands(refineCommands, {
    refineAll: () => dialog.set(<RefineDialog />),
    checkMeaning,
    importTaxonomy: chooseTaxonomy,
    addPreset: () => dialog.set(<PresetDialog />),
    propose: proposeTaxonomy,
    exportJson: () => exportTaxonomy("json"),
    exportCsv: () => exportTaxonomy("csv"),
  });
  return (
    <TabbedPane label="Refine" tabs={TABS} current={tab} commands={refineCommands}>
      <Button icon={WandSparkles} command={refineCommands.refineAll}>
        Refine the project…
      </Button>
    </TabbedPane>
  );
}
