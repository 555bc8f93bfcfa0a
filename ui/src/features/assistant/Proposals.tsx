import { Inbox, RefreshCw } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { assistantCommands, proposalCommands as commands } from "../../assistant/commands";
import { askToStartJob } from "../../assistant/jobs";
import { backend, type ItemId } from "../../backend";
import { useCommands } from "../../commands";
import { UNDO_KEYS } from "../../commands/chords";
import { Button, confirm, EmptyState } from "../../components";
import { DecideScreen, Decision, useCursor } from "../../decide";
import { BesidePicture } from "../../item/BesidePicture";
import { Editing } from "../../item/Editing";
import { notify } from "../../state/notices";
import { openItem } from "../../state/place";
import { useProjectQuery, write } from "../../state/project";
import { clock, count } from "../../text";
import { ProposalText } from "./ProposalText";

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
      Regenerate {count(rejected, "rejected item")}…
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
  const cursor = useCursor("proposals", ids.length);
  const id = ids[cursor.at];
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
  const all = count(ids.length, "proposal");
  const decideAll = async (verb: string, verdict: (ids: ItemId[]) => Promise<null>): Promise<void> => {
    const children = <p>This decides on those that you have not looked at too.</p>;
    if (await confirm({ title: `${verb} ${all}?`, verb, children }))
      await write(() => verdict(ids).then(() => notify(`${verb}ed ${all}. ${UNDO_KEYS} takes it back.`)));
  };
  useCommands(commands, { rejectAll: () => decideAll("Reject", backend.rejectProposals) });
  if (!proposal) return null;

  const { source, evidence } = proposal.item;
  return (
    <DecideScreen cursor={cursor}>
      <Decision
        title={proposal.source_name ?? ""}
        detail={evidence && `${clock(evidence.span.start_ns)} to ${clock(evidence.span.end_ns)}`}
        open={() => item && openItem(item)}
        actions={{
          accept: { run: decide(backend.acceptProposals) },
          edit: { run: () => item && edit(item.id) },
          reject: { run: decide(backend.rejectProposals) },
          redraft: { run: () => item && askToStartJob({ kind: "regenerate", items: [item.id] }) },
          acceptAll: { run: () => decideAll("Accept", backend.acceptProposals) },
        }}
        tools={
          <>
            <Button command={commands.rejectAll}>Reject all…</Button>
            {regenerate}
          </>
        }
      >
        <BesidePicture source={source} evidence={evidence}>
          <ProposalText key={proposal.item.id} {...proposal} />
        </BesidePicture>
      </Decision>
    </DecideScreen>
  );
}
