import { Globe, Laptop, Plug, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import type { EndpointCard } from "../backend";
import { Badge, Button, EmptyState } from "../components";
import { assistantCommands } from "./commands";

export function Whereabouts({ card }: { card: EndpointCard | null }): ReactNode {
  if (card === null) return <Badge icon={Unplug}>No endpoint</Badge>;
  return card.notice === null ? (
    <Badge icon={Laptop}>On this machine</Badge>
  ) : (
    <Badge tone="bad" icon={Globe}>
      Not on this machine
    </Badge>
  );
}

/** Stands wherever a job can be started, if what it sends would leave the machine. */
export function LeavesTheMachine({ notice }: { notice: string | null | undefined }): ReactNode {
  if (!notice) return null;
  return (
    <div className="trouble leaves-the-machine" role="note">
      <Globe />
      <p className="selectable">{notice}</p>
    </div>
  );
}

export function NoEndpoint(): ReactNode {
  const actions = (
    <Button look="primary" command={assistantCommands.endpoint}>
      Set the endpoint
    </Button>
  );
  return (
    <EmptyState icon={Plug} title="The assistant needs a model server" actions={actions}>
      A model can screen sources, caption clips, draft items and sit your benchmark, while you decide. Nothing
      is sent anywhere until you name a server, and the rest of Clipwright works without one.
    </EmptyState>
  );
}
