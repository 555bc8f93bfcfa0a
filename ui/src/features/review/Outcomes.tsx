/** The lists of rated items: an author's inbox, and a lead's decisions. */

import { Gavel, Inbox } from "lucide-react";
import { type ReactNode, useState } from "react";
import { backend, type ItemId, type OutcomeFilter, type OutcomeList } from "../../backend";
import { useCommands } from "../../commands";
import { Badge, Button, confirm, EmptyState, Segmented } from "../../components";
import { DecideList, decideCommands, turned } from "../../decide";
import { Editing } from "../../item/Editing";
import { notify } from "../../state/notices";
import { write } from "../../state/project";
import { count } from "../../text";
import { ItemOutcome, VerdictBadge } from "./ItemOutcome";
import { ROWS_AT_FIRST, useOutcomes } from "./queries";

function useGrowingList(filter: OutcomeFilter): [OutcomeList | undefined, () => void] {
  const [most, setMost] = useState(ROWS_AT_FIRST);
  return [useOutcomes(filter, most), () => setMost(2 * most)];
}

export function MyInbox(): ReactNode {
  const [list, showMore] = useGrowingList("inbox");
  return (
    <Listed filter="inbox" list={list} showMore={showMore} head={<h2>For you</h2>}>
      <EmptyState icon={Inbox} title="Nothing is new for you">
        Answers to your comments and suggestions show here, and so do your own items when they come back.
      </EmptyState>
    </Listed>
  );
}

const FILTERS = [
  ["undecided", "Undecided"],
  ["accepted", "Accepted"],
  ["rejected", "Rejected"],
] as const;

export function Decisions(): ReactNode {
  const [filter, setFilter] = useState<OutcomeFilter>("undecided");
  const [list, showMore] = useGrowingList(filter);
  const passed = filter === "undecided" ? (list?.passed ?? 0) : 0;
  useCommands(decideCommands, { acceptAll: passed > 0 && (() => acceptPassed(passed)) });
  const turnGroup = (by: number): void =>
    setFilter(
      turned<OutcomeFilter>(
        FILTERS.map(([name]) => name),
        filter,
        by,
      ),
    );
  const head = (
    <>
      <div className="row">
        <Segmented
          label="Status"
          options={FILTERS}
          chosen={[filter]}
          onChange={([chosen]) => chosen && setFilter(chosen)}
        />
      </div>
      {passed > 0 && (
        <Button command={decideCommands.acceptAll}>Accept {passed.toLocaleString("en")} passed…</Button>
      )}
    </>
  );
  return (
    <Listed filter={filter} list={list} showMore={showMore} head={head} turnGroup={turnGroup}>
      <EmptyState icon={Gavel} title={`No item is ${filter}`}>
        Items wait here once they are in review. Merge the reviewers' files to see their ratings.
      </EmptyState>
    </Listed>
  );
}

async function acceptPassed(passed: number): Promise<void> {
  const children = (
    <p>Each has all its ratings, meets the rubric's rule, and has no open comment or suggestion.</p>
  );
  if (await confirm({ title: `Accept ${count(passed, "item")}?`, verb: "Accept", focus: "verb", children }))
    await write(async () => notify(`Accepted ${count(await backend.acceptPassedItems(), "item")}.`));
}

type Props = {
  filter: OutcomeFilter;
  list: OutcomeList | undefined;
  showMore: () => void;
  head: ReactNode;
  turnGroup?: (by: number) => void;
  /** Shows while the list is empty. */
  children: ReactNode;
};

function Listed({ filter, list, showMore, head, turnGroup, children }: Props): ReactNode {
  const [editing, setEditing] = useState<ItemId | null>(null);
  if (editing !== null) return <Editing id={editing} done={() => setEditing(null)} />;
  const { rows = [], total = 0 } = list ?? {};
  const foot = total > rows.length && (
    <Button look="quiet" onPress={showMore}>
      Show more of the {total.toLocaleString("en")}
    </Button>
  );
  return (
    <DecideList
      listing={`outcomes ${filter}`}
      rows={rows}
      head={head}
      line={Line}
      foot={foot}
      turnGroup={turnGroup}
    >
      {(row) =>
        row ? <ItemOutcome id={row.item} isInbox={filter === "inbox"} edit={setEditing} /> : list && children
      }
    </DecideList>
  );
}

function Line({ stem, verdict, ratings, news }: OutcomeList["rows"][number]): ReactNode {
  return (
    <>
      <bdi className="one-line">{stem}</bdi>
      <span className="row small soft">
        <VerdictBadge verdict={verdict} />
        <span className="grow">{count(ratings, "rating")}</span>
        {news > 0 && <Badge tone="accent">{news} new</Badge>}
      </span>
    </>
  );
}
