import "./refine.css";

import { ChartNoAxesGantt, ListChecks, ListTree, ShieldCheck, WandSparkles } from "lucide-react";
import type { ReactNode } from "react";
import { useCommands } from "../../commands";
import { Button, dialog } from "../../components";
import { useStore } from "../../state/store";
import { Audit } from "./audit/Audit";
import { Checks } from "./Checks";
import { refineCommands } from "./commands";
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

/** The keys move the selection, not the focus, so a row that was clicked would keep a ring that means nothing. */
function dropRowFocus(): void {
  document.querySelector<HTMLElement>(".side-row:focus, .plot-cell:focus")?.blur();
}

export function Refine(): ReactNode {
  const current = useStore(tab);
  const { View } = TABS.find(({ name }) => name === current) ?? TABS[0];
  useCommands(refineCommands, {
    ...Object.fromEntries(TABS.map(({ name }) => [name, () => tab.set(name)])),
    refineAll: () => dialog.set(<RefineDialog />),
    importTaxonomy: chooseTaxonomy,
    addPreset: () => dialog.set(<PresetDialog />),
    propose: proposeTaxonomy,
    exportJson: () => exportTaxonomy("json"),
    exportCsv: () => exportTaxonomy("csv"),
  });
  return (
    <div className="pane refine" onPointerUp={dropRowFocus}>
      <div className="pane-bar refine-bar">
        <nav className="row grow" aria-label="Refine">
          {TABS.map(({ name, title, icon }) => (
            <Button
              key={name}
              look="quiet"
              icon={icon}
              command={refineCommands[name]}
              aria-current={name === current ? "page" : undefined}
            >
              {title}
            </Button>
          ))}
        </nav>
        <Button icon={WandSparkles} command={refineCommands.refineAll}>
          Refine the project…
        </Button>
      </div>
      <View />
    </div>
  );
}
