import { type ReactNode, useState } from "react";
import { backend, type ItemId, type QueueEntry } from "../../../backend";
import { Badge, dialog } from "../../../components";
import { Decision } from "../../../decide";
import { BesidePicture } from "../../../item/BesidePicture";
import { Comparison } from "../../../item/Comparison";
import { WaiveDialog } from "../../../item/WaiveDialog";
import { openItem } from "../../../state/place";
import { useProjectQuery, write } from "../../../state/project";
import { Choices } from "./Choices";
import { GroupDialog } from "./GroupDialog";
import { type Group, withCurrent } from "./group";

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
  if (!entry) return null;

  const { comparison, message, fix, choices, also, is_proposal } = entry;
  const onCurrent = (act: (id: ItemId) => unknown) => () => withCurrent(rule.name, act);
  const waive = (id: ItemId): void =>
    dialog.set(<WaiveDialog item={id} rule={rule.name} title={rule.title} />);
  const reject = (id: ItemId): unknown => id === shown && write(() => backend.rejectProposal(id));
  // A key that ran ahead of the screen decides nothing.
  const decide = (choice: string): void =>
    withCurrent(rule.name, (id) => id === shown && write(() => backend.decideFault(rule.name, id, choice)));
  const hasChoices = choices.length > 0;
  return (
    <Decision
      title={rule.title}
      detail={[comparison.before.category, comparison.imported_id && `item ${comparison.imported_id}`]
        .filter(Boolean)
        .join(" · ")}
      open={() => openItem({ id: comparison.id, source: entry.source })}
      actions={{
        accept: {
          label: is_proposal ? "Confirm" : hasChoices ? "Keep every label" : "Accept",
          run: onCurrent(accept),
          isDisabled: !fix,
        },
        edit: { run: onCurrent(edit) },
        reject: is_proposal && { run: onCurrent(reject) },
        waive: !is_proposal && { run: onCurrent(waive) },
        acceptAll: rule.fix !== "" && {
          label: "Accept the group…",
          run: () => dialog.set(<GroupDialog rule={rule} category={category} />),
        },
      }}
    >
      <BesidePicture source={entry.source} evidence={entry.evidence} isBrief={hasChoices}>
        {hasChoices ? (
          <Choices entry={entry} decide={decide} />
        ) : (
          <div className="pane-body stack decide-body" key={shown}>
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
            {fix?.holds_back && !is_proposal && (
              <p className="faint small">
                It is then held back until other shots can share its options, which may change the
                distractors.
              </p>
            )}
            {also.length > 0 && <p className="faint small">Also: {also.join(" ")}</p>}
          </div>
        )}
      </BesidePicture>
    </Decision>
  );
}

function useLastEntry(entry: QueueEntry | null | undefined): QueueEntry | undefined {
  const [last, setLast] = useState(entry ?? undefined);
  if (entry && entry !== last) setLast(entry);
  return entry ?? last;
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
  return advice ? <p className="advice soft">{advice}</p> : undefined;
}
