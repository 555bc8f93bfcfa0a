import { CheckCheck, ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { backend, type ItemId, type QueueEntry } from "../../../backend";
import { type Command, useCommands } from "../../../commands";
import { Badge, Button, dialog, Keys } from "../../../components";
import { BesidePicture } from "../../../item/BesidePicture";
import { Comparison } from "../../../item/Comparison";
import { WaiveDialog } from "../../../item/WaiveDialog";
import { openItem } from "../../../state/place";
import { useProjectQuery, write } from "../../../state/project";
import { queueCommands } from "../commands";
import { GroupDialog } from "./GroupDialog";
import { type Group, step, withCurrent } from "./group";

export function Entry({ group, edit }: { group: Group; edit: (id: ItemId) => void }): ReactNode {
  const { rule, category, items, at } = group;
  const wanted = items[at];
  // An item that has just been settled has no entry. Its last one stays up until the next arrives, without a blink.
  const entry = useLastEntry(
    useProjectQuery(["any"], ["queue entry", rule.name, wanted], async () =>
      wanted ? backend.queueEntry(rule.name, wanted) : null,
    ).data,
  );
  const shown = entry?.comparison.id;

  const accept = async (id: ItemId): Promise<void> => {
    // A key that ran ahead of the screen may take a safe fix, but nobody has judged that item.
    const fix = id === shown ? entry?.fix : (await backend.queueEntry(rule.name, id))?.fix;
    if (fix && (fix.safe || id === shown)) await write(() => backend.acceptFix(rule.name, id));
  };
  useCommands(queueCommands, {
    accept: () => withCurrent(rule.name, accept),
    edit: () => withCurrent(rule.name, edit),
    skip: () => step(rule.name, 1),
    back: () => step(rule.name, -1),
    waive:
      entry?.is_proposal === false &&
      (() =>
        withCurrent(rule.name, (id) =>
          dialog.set(<WaiveDialog item={id} rule={rule.name} title={rule.title} />),
        )),
    reject:
      entry?.is_proposal &&
      (() => withCurrent(rule.name, (id) => id === shown && write(() => backend.rejectProposal(id)))),
    acceptGroup: rule.fix !== "" && (() => dialog.set(<GroupDialog rule={rule} category={category} />)),
    open: entry && (() => openItem({ id: entry.comparison.id, source: entry.source })),
  });
  if (!entry) return null;

  const { comparison, message, fix, also, is_proposal } = entry;
  return (
    <>
      <div className="pane-bar">
        <h2>{rule.title}</h2>
        <span className="grow one-line soft">
          {[comparison.before.category, comparison.imported_id && `item ${comparison.imported_id}`]
            .filter(Boolean)
            .join(" · ")}
        </span>
        <span className="soft" data-testid="queue-place">
          {(at + 1).toLocaleString("en")} of {items.length.toLocaleString("en")}
        </span>
        <Button icon={ChevronUp} command={queueCommands.back} />
        <Button icon={ChevronDown} command={queueCommands.skip} />
      </div>
      <BesidePicture source={entry.source} evidence={entry.evidence}>
        <div className="pane-body stack entry" key={shown}>
          <div>
            <p className="entry-message selectable">{message}</p>
            <p className="soft">{rule.why}</p>
          </div>
          <Comparison
            comparison={comparison}
            beforeTitle={is_proposal ? "Proposed" : "Now"}
            afterTitle={<FixTitle entry={entry} />}
            instead={insteadOfAfter(entry)}
          />
          {also.length > 0 && <p className="faint small">Also: {also.join(" ")}</p>}
        </div>
      </BesidePicture>
      <div className="row entry-actions">
        <Button look="primary" command={queueCommands.accept} isDisabled={!fix}>
          {is_proposal ? "Confirm" : "Accept"} <Keys command={queueCommands.accept} />
        </Button>
        <Action command={queueCommands.edit}>Edit</Action>
        <Action command={queueCommands.skip}>Skip</Action>
        {is_proposal ? (
          <Action command={queueCommands.reject}>Reject</Action>
        ) : (
          <Action command={queueCommands.waive}>Waive…</Action>
        )}
        <span className="grow" />
        {rule.fix !== "" && (
          <Button icon={CheckCheck} command={queueCommands.acceptGroup}>
            Accept the group… <Keys command={queueCommands.acceptGroup} />
          </Button>
        )}
      </div>
    </>
  );
}

function useLastEntry(entry: QueueEntry | null | undefined): QueueEntry | undefined {
  const [last, setLast] = useState(entry ?? undefined);
  if (entry && entry !== last) setLast(entry);
  return entry ?? last;
}

function Action({ command, children }: { command: Command; children: ReactNode }): ReactNode {
  return (
    <Button command={command}>
      {children} <Keys command={command} />
    </Button>
  );
}

function FixTitle({ entry: { fix } }: { entry: QueueEntry }): ReactNode {
  if (!fix) return "No automatic repair";
  return (
    <>
      {fix.summary} {!fix.safe && <Badge tone="accent">Needs your judgement</Badge>}
    </>
  );
}

function insteadOfAfter({ fix, is_proposal, comparison }: QueueEntry): ReactNode {
  const advice = is_proposal
    ? "Look at the picture. If the marked answer is right, confirm it. If not, edit the item or reject it."
    : fix
      ? comparison.after.length === 0 &&
        "The item leaves the project. Its history stays, and undo brings it back."
      : "This takes an author's words. Edit the item, or waive the check if it is fine as it is.";
  return advice ? <p className="question advice soft">{advice}</p> : undefined;
}
