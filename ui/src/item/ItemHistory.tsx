import "./item.css";

import { type ReactNode, useState } from "react";
import { ListBox, ListBoxItem } from "react-aria-components";
import { backend, type Item, type ItemId } from "../backend";
import { Button, closeDialog, Dialog } from "../components";
import { useProjectQuery, write } from "../state/project";
import { clock, when } from "../text";
import { markedAgainst } from "./differences";
import { Question } from "./Question";

const DID: Record<string, string> = { undo: "Undid: ", redo: "Redid: " };

/** Every version of one item, beside what it is now. */
export function ItemHistory({ id }: { id: ItemId }): ReactNode {
  const versions = useProjectQuery(["item"], ["item versions", id], () => backend.itemVersions(id)).data;
  const [chosenId, setChosenId] = useState<unknown>(null);
  const [now] = versions ?? [];
  const chosen = versions?.find(({ change }) => change.id === chosenId) ?? now;
  if (!versions || !now || !chosen) return null;

  const canRestore = chosen !== now && chosen.item !== null;
  const restore = (): unknown =>
    canRestore && write(() => backend.restoreItem(id, chosen.change.id).then(closeDialog));
  const actions = (
    <Button look="primary" isDisabled={!canRestore} onPress={restore}>
      Restore this version
    </Button>
  );
  return (
    <Dialog title="The item's history" wide actions={actions}>
      <div className="versions">
        <ListBox
          aria-label="Versions"
          autoFocus
          selectionMode="single"
          selectionBehavior="replace"
          disallowEmptySelection
          selectedKeys={[chosen.change.id]}
          onSelectionChange={(keys) => setChosenId([...keys][0])}
          onAction={restore}
        >
          {versions.map(({ change }) => (
            <ListBoxItem
              key={change.id}
              id={change.id}
              textValue={change.label}
              className="menu-item version"
            >
              <span className="one-line">
                {DID[change.action]}
                {change.label}
              </span>
              <span className="small faint">
                {change.author}, {when(change.time_ms)}
              </span>
            </ListBoxItem>
          ))}
        </ListBox>
        <Version title="Then" item={chosen.item} other={now.item} />
        <Version title="Now" item={now.item} other={chosen.item} />
      </div>
    </Dialog>
  );
}

function facts(item: Item): Record<string, string> {
  const span = item.evidence?.span;
  return {
    Category: [item.category, item.sub_domain].filter(Boolean).join(" / "),
    Evidence: span ? `${clock(span.start_ns)}–${clock(span.end_ns)}` : "",
    Labels: [...item.tags, item.task_type, ...item.audio_classes].filter(Boolean).join(", "),
    Notes: item.notes,
  };
}

/** What differs from `other` is marked. */
function Version({
  title,
  item,
  other,
}: {
  title: string;
  item: Item | null;
  other: Item | null;
}): ReactNode {
  const marked = (text: string, same: boolean): ReactNode =>
    same || !other ? <bdi>{text}</bdi> : <mark dir="auto">{text}</mark>;
  return (
    <section className="stack selectable">
      <h3 className="label">{title}</h3>
      {item === null ? (
        <p className="soft">Deleted</p>
      ) : (
        <>
          <Question
            question={markedAgainst(item, other)}
            side={title === "Then" ? "before" : "after"}
            isStemChanged={other !== null && item.stem !== other.stem}
          />
          {Object.entries(facts(item)).map(
            ([name, text]) =>
              text && (
                <p key={name} className="small soft">
                  <span className="faint">{name}:</span>{" "}
                  {marked(text, other !== null && facts(other)[name] === text)}
                </p>
              ),
          )}
        </>
      )}
    </section>
  );
}
