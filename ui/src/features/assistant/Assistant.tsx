import { FileText, Gauge, Inbox, Plug, Rows3 } from "lucide-react";
import type { ReactNode } from "react";
import { useCommands } from "../../commands";
import { Badge, Button } from "../../components";
import { useStore } from "../../state/store";
import { assistantCommands } from "./commands";
import { EndpointSettings } from "./Endpoint";
import { Evaluate } from "./Evaluate";
import { JobStrip } from "./JobProgress";
import { Prompts } from "./Prompts";
import { Proposals, useProposalIds } from "./Proposals";
import { Sources } from "./Sources";
import { tab, useEndpoint } from "./view";
import { Whereabouts } from "./Whereabouts";

const TABS = [
  { name: "sources", title: "Sources", icon: Rows3, View: Sources },
  { name: "proposals", title: "Proposals", icon: Inbox, View: Proposals },
  { name: "evaluate", title: "Evaluate", icon: Gauge, View: Evaluate },
  { name: "prompts", title: "Prompts", icon: FileText, View: Prompts },
  { name: "endpoint", title: "Endpoint", icon: Plug, View: EndpointSettings },
] as const;

export function Assistant(): ReactNode {
  const current = useStore(tab);
  const card = useEndpoint();
  const waiting = useProposalIds()?.length ?? 0;
  const { View } = TABS.find(({ name }) => name === current) ?? TABS[0];
  useCommands(assistantCommands, Object.fromEntries(TABS.map(({ name }) => [name, () => tab.set(name)])));
  return (
    <div className="pane assistant">
      <div className="pane-bar refine-bar">
        <nav className="row" aria-label="Assistant">
          {TABS.map(({ name, title, icon }) => (
            <Button
              key={name}
              look="quiet"
              icon={icon}
              command={assistantCommands[name]}
              aria-current={name === current ? "page" : undefined}
            >
              {title}
              {name === "proposals" && waiting > 0 && <Badge tone="accent">{waiting}</Badge>}
            </Button>
          ))}
        </nav>
        <span className="grow" />
        {card && <span className="one-line soft">{card.endpoint.model}</span>}
        {card !== undefined && <Whereabouts card={card} />}
      </div>
      <JobStrip />
      <View />
    </div>
  );
}
