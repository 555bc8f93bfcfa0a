import { GitCompareArrows, GitMerge, PencilLine, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type ConflictView, type InvalidItem } from "../../../backend";
import { useCommands } from "../../../commands";
import { Button, EmptyState, Select } from "../../../components";
import { DecideList, Decision, decideCommands } from "../../../decide";
import { openItem } from "../../../state/place";
import { write } from "../../../state/project";
import { count, when } from "../../../text";
import { teamCommands } from "../commands";
import { useConflicts } from "../queries";

export function Conflicts(): ReactNode {
  const list = useConflicts();
  if (list === undefined) return null;
  const rows = [
    ...list.conflicts.map((conflict) => ({
      title: conflict.subject,
      detail: conflict.about,
      show: () => <Sides conflict={conflict} />,
    })),
    ...list.invalid.map((item) => ({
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
  const head = (
    <div className="row">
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
    </div>
  );
  return (
    <DecideList listing="conflicts" rows={rows} head={head} line={Line}>
      {(row) => row?.show()}
    </DecideList>
  );
}

function Line({ title, detail }: { title: string; detail: string }): ReactNode {
  return (
    <>
      <bdi className="one-line">{title}</bdi>
      <span className="one-line small soft">{detail}</span>
    </>
  );
}

function Sides({
  conflict: { id, item, source, subject, about, sides },
}: {
  conflict: ConflictView;
}): ReactNode {
  const take = (side: number): unknown =>
    side < sides.length && write(() => backend.settleConflicts([[id, side]]));
  useCommands(decideCommands, { take: (key) => take(Number(key) - 1) });
  return (
    <Decision
      title={about}
      detail={subject}
      open={item !== null && (() => openItem({ id: item, source }))}
      actions={{}}
    >
      <div className="pane-body stack decide-body">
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
    </Decision>
  );
}

function Invalid({ invalid: { item, source, stem, advice } }: { invalid: InvalidItem }): ReactNode {
  const open = (
    <Button look="primary" icon={PencilLine} command={decideCommands.open}>
      Open the item
    </Button>
  );
  return (
    <Decision
      title="Incomplete since a merge"
      detail={stem}
      open={() => openItem({ id: item, source })}
      actions={{}}
    >
      <EmptyState icon={TriangleAlert} title="The edits do not fit together" actions={open}>
        This item was complete until the merge. {advice.join(". ")}.
      </EmptyState>
    </Decision>
  );
}
