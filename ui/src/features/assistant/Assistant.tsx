import "./assistant.css";

import { FileText, Gauge, Inbox, Plug, Rows3 } from "lucide-react";
import type { ReactNode } from "react";
import { assistantCommands } from "../../assistant/commands";
import { type TabName, tab, useEndpoint } from "../../assistant/view";
import { Whereabouts } from "../../assistant/Whereabouts";
import { type Tab, TabbedPane } from "../../components";
import { EndpointSettings } from "./Endpoint";
import { Evaluate } from "./Evaluate";
import { Prompts } from "./Prompts";
import { Proposals, useProposalIds } from "./Proposals";
import { Sources } from "./Sources";
import { UnfinishedJobs } from "./UnfinishedJobs";

export function Assistant(): ReactNode {
  const card = useEndpoint();
  const tabs: Tab<TabName>[] = [
    { name: "sources", title: "Sources", icon: Rows3, View: Sources },
    {
      name: "proposals",
      title: "Proposals",
      icon: Inbox,
      View: Proposals,
      waiting: useProposalIds()?.length,
    },
    { name: "evaluate", title: "Evaluate", icon: Gauge, View: Evaluate },
    { name: "prompts", title: "Prompts", icon: FileText, View: Prompts },
    { name: "endpoint", title: "Endpoint", icon: Plug, View: EndpointSettings },
  ];
  return (
    <TabbedPane
      label="Assistant"
      tabs={tabs}
      current={tab}
      commands={assistantCommands}
      banner={<UnfinishedJobs />}
    >
      {card && <span className="one-line soft assistant-model">{card.endpoint.model}</span>}
      {card !== undefined && <Whereabouts card={card} />}
    </TabbedPane>
  );
}
