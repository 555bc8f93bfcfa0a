import { ChevronDown, ChevronUp, Inbox, RefreshCw } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { assistantCommands, proposalCommands as commands } from "../../assistant/commands";
import { askToStartJob } from "../../assistant/jobs";
import { proposalPlace } from "../../assistant/view";
import { backend, type ItemId } from "../../backend";
import { useCommands } from "../../commands";
import { Button, CommandMenu, EmptyState, Keys } from "../../components";
import { BesidePicture } from "../../item/BesidePicture";
import { Editing } from "../../item/Editing";
import { notify } from "../../state/notices";
import { openItem } from "../../state/place";
import { useProjectQuery, write } from "../../state/project";
import { useStore } from "../../state/store";
import { clock, count } from "../../text";
import { ProposalText } from "./ProposalText";

const ACTIONS = [
  ["accept", "Accept"],
  ["edit", "Edit"],
  ["reject", "Reject"],
  ["redraft", "Redraft"],
  ["next", "Skip"],
] as const;

export function useProposalIds(): ItemId[] | undefined {
  return useProjectQuery(["item"], ["proposal ids"], backend.proposalIds).data;
}

export function Proposals(): ReactNode {
  const ids = useProposalIds();
  const [editing, setEditing] = useState<ItemId | null>(null);
  const rejected = useProjectQuery(["item"], ["to regenerate"], backend.itemsToRegenerate).data ?? 0;
  useCommands(commands, {
    regenerate: rejected > 0 && (() => askToStartJob({ kind: "regenerate", items: [] })),
  });
  const regenerate = rejected > 0 && (
    <Button icon={RefreshCw} command={commands.regenerate}>
      Regenerate {count(rejected, "rejected item")}
    </Button>
  );
  if (ids === undefined) return null;
  if (editing !== null) return <Editing id={editing} done={() => setEditing(null)} />;
  if (ids.length > 0) return <Deciding ids={ids} edit={setEditing} regenerate={regenerate} />;
  const actions = (
    <>
      <Button command={assistantCommands.sources}>Go to the sources</Button>
      {regenerate}
    </>
  );
  return (
    <EmptyState icon={Inbox} title="No proposals are waiting" actions={actions}>
      Have the assistant draft items for a source. Each waits here, outside the benchmark, until you accept
      it.
    </EmptyState>
  );
}

function Deciding({
  ids,
  edit,
  regenerate,
}: {
  ids: ItemId[];
  edit: (id: ItemId) => void;
  regenerate: ReactNode;
}): ReactNode {
  const at = Math.min(useStore(proposalPlace), ids.length - 1);
  const id = ids[at];
  const loaded = useProjectQuery(["any"], ["proposal", id], async () =>
    id ? backend.proposal(id) : null,
  ).data;
  // The last one stays up until the next arrives, without a blink.
  const [proposal, setProposal] = useState(loaded);
  if (loaded && loaded !== proposal) setProposal(loaded);
  const deciding = useRef(false);

  // A key that runs ahead of the screen must not decide on a proposal that nobody has seen.
  const item = proposal?.item.id === id ? proposal?.item : undefined;
  const decide = (verdict: (ids: ItemId[]) => Promise<null>) => async (): Promise<void> => {
    if (!item || deciding.current) return;
    deciding.current = true;
    await write(() => verdict([item.id]));
    deciding.current = false;
  };
  const decideAll = (did: string, verdict: (ids: ItemId[]) => Promise<null>): unknown =>
    write(() =>
      verdict(ids).then(() => notify(`${did} ${count(ids.length, "proposal")}. Ctrl+Z takes it back.`)),
    );
  const step = (by: number) => () => proposalPlace.set(Math.max(0, Math.min(at + by, ids.length - 1)));
  useCommands(commands, {
    accept: decide(backend.acceptProposals),
    reject: decide(backend.rejectProposals),
    acceptAll: () => decideAll("Accepted", backend.acceptProposals),
    rejectAll: () => decideAll("Rejected", backend.rejectProposals),
    edit: () => item && edit(item.id),
    redraft: () => item && askToStartJob({ kind: "regenerate", items: [item.id] }),
    open: () => item && openItem(item),
    next: step(1),
    previous: step(-1),
  });
  if (!proposal) return null;

  const { source, evidence } = proposal.item;
  return (
    <>
      <div className="pane-bar">
        <h2 className="one-line" dir="auto">
          {proposal.source_name}
        </h2>
        <span className="grow one-line soft">
          {evidence && `${clock(evidence.span.start_ns)} to ${clock(evidence.span.end_ns)}`}
        </span>
        <span className="soft" data-testid="proposal-place">
          {at + 1} of {ids.length}
        </span>
        <Button icon={ChevronUp} command={commands.previous} />
        <Button icon={ChevronDown} command={commands.next} />
        <CommandMenu label="All proposals" groups={[[commands.acceptAll, commands.rejectAll]]} />
      </div>
      <BesidePicture source={source} evidence={evidence}>
        <ProposalText key={proposal.item.id} {...proposal} />
      </BesidePicture>
      <div className="row entry-actions">
        {ACTIONS.map(([name, title]) => (
          <Button key={name} look={name === "accept" ? "primary" : "plain"} command={commands[name]}>
            {title} <Keys command={commands[name]} />
          </Button>
        ))}
        <span className="grow" />
        {regenerate}
      </div>
    </>
  );
}
