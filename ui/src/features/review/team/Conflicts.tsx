import { GitCompareArrows, GitMerge, PencilLine, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type InvalidItem, type ShownConflict } from "../../../backend";
import { useCommands } from "../../../commands";
import { listCommands } from "../../../commands/list";
import { Button, EmptyState, Select } from "../../../components";
import { openItem } from "../../../state/place";
import { write } from "../../../state/project";
import { count, when } from "../../../text";
import { conflictCommands, teamCommands } from "../commands";
import { ListBeside } from "../ListBeside";
import { ROWS_AT_FIRST, useConflicts } from "../queries";

export function Conflicts(): ReactNode {
  const list = useConflicts();
  if (list === undefined) return null;
  const rows = [
    ...list.conflicts.map((conflict) => ({
      id: conflict.id,
      title: conflict.subject,
      detail: conflict.about,
      show: () => <Sides conflict={conflict} />,
    })),
    ...list.invalid.map((item) => ({
      id: item.item,
      title: item.stem,
      detail: "Incomplete since a merge",
      show: () => <Invalid invalid={item} />,
    })),
  ];
  if (rows.length === 0) {
    const merge = (
      <Button look="primary" icon={GitMerge} command={teamCommands.merge}>
        Merge…
      </Button>
    );
    return (
      <EmptyState icon={GitCompareArrows} title="No conflicts" actions={merge}>
        When two people change the same thing in different files, both versions wait here after the merge.
      </EmptyState>
    );
  }
  const authors = new Set(list.conflicts.flatMap(({ sides }) => sides.map(({ author }) => author)));
  const bar = (
    <>
      <h2 className="grow">{count(rows.length, "conflict")}</h2>
      {list.conflicts.length > 1 && (
        <Select<string | null>
          label="Settle all"
          hideLabel
          options={[
            [null, "Settle all…"],
            ...[...authors].map((name) => [name, `As ${name} has them`] as const),
          ]}
          value={null}
          onChange={(name) => name !== null && write(() => backend.preferAuthor(name))}
        />
      )}
    </>
  );
  return <ListBeside bar={bar} rows={rows.slice(0, ROWS_AT_FIRST)} total={rows.length} />;
}

function Sides({
  conflict: { id, item, source, subject, about, sides },
}: {
  conflict: ShownConflict;
}): ReactNode {
  const take = (side: number): unknown =>
    side < sides.length && write(() => backend.settleConflicts([[id, side]]));
  useCommands(conflictCommands, { take: (key) => take(Number(key) - 1) });
  useCommands(listCommands, { open: item !== null && (() => openItem({ id: item, source })) });
  return (
    <div className="pane-body">
      <div className="review-page stack">
        <div className="row">
          <div className="grow">
            <p className="label">{subject}</p>
            <h2 className="review-stem">{about}</h2>
          </div>
          {item !== null && (
            <Button icon={PencilLine} command={listCommands.open} label="Open the item in the editor">
              Open the item
            </Button>
          )}
        </div>
        <div className="conflict-sides">
          {sides.map(({ text, author, time_ms, label }, at) => (
            <section key={`${time_ms} ${text}`} className="review-card">
              <div className="row">
                <h3 className="grow one-line">{author}</h3>
                <span className="small soft">{when(time_ms)}</span>
              </div>
              <p className="small soft one-line">{label}</p>
              <p className="conflict-text selectable" dir="auto">
                {text || <span className="faint">Empty</span>}
              </p>
              <Button onPress={() => take(at)}>
                Take {author}'s <kbd>{at + 1}</kbd>
              </Button>
            </section>
          ))}
        </div>
        <p className="small soft">Until this is settled both are kept, and the first shows.</p>
      </div>
    </div>
  );
}

function Invalid({ invalid: { item, source, advice } }: { invalid: InvalidItem }): ReactNode {
  useCommands(listCommands, { open: () => openItem({ id: item, source }) });
  const open = (
    <Button look="primary" icon={PencilLine} command={listCommands.open} label="Open the item in the editor">
      Open the item
    </Button>
  );
  return (
    <EmptyState icon={TriangleAlert} title="The edits do not fit together" actions={open}>
      This item was complete until the merge. {advice.join(". ")}.
    </EmptyState>
  );
}
