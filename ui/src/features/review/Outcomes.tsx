/** The lists of rated items: an author's inbox, and a lead's decisions. */

import { Gavel, Inbox } from "lucide-react";
import { type ReactNode, useState } from "react";
import { backend, type OutcomeFilter, type OutcomeList } from "../../backend";
import { useCommands } from "../../commands";
import { Button, EmptyState, Segmented } from "../../components";
import { notify } from "../../state/notices";
import { write } from "../../state/project";
import { count } from "../../text";
import { decisionCommands } from "./commands";
import { ItemOutcome, VerdictBadge } from "./ItemOutcome";
import { ListBeside } from "./ListBeside";
import { ROWS_AT_FIRST, useOutcomes } from "./queries";

function useGrowingList(filter: OutcomeFilter): [OutcomeList | undefined, () => void] {
  const [most, setMost] = useState(ROWS_AT_FIRST);
  return [useOutcomes(filter, most), () => setMost(2 * most)];
}

export function MyInbox(): ReactNode {
  const [list, showMore] = useGrowingList("inbox");
  return (
    <Listed list={list} showMore={showMore} bar={<h2 className="grow">Came back to you</h2>}>
      <EmptyState icon={Inbox} title="Nothing has come back">
        Your items show here when a reviewer tags a failure or leaves a comment, or when one is rejected.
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
  useCommands(decisionCommands, {
    acceptPassed:
      passed > 0 &&
      (() => write(async () => notify(`Accepted ${count(await backend.acceptPassedItems(), "item")}.`))),
  });
  const bar = (
    <>
      <Segmented
        label="Status"
        options={FILTERS}
        chosen={[filter]}
        onChange={([chosen]) => chosen && setFilter(chosen)}
      />
      <span className="grow" />
      {passed > 0 && (
        <Button command={decisionCommands.acceptPassed}>Accept {passed.toLocaleString("en")} passed</Button>
      )}
    </>
  );
  return (
    <Listed key={filter} list={list} showMore={showMore} bar={bar}>
      <EmptyState icon={Gavel} title={`No item is ${filter}`}>
        Items wait here once they are in review. Merge the reviewers' files to see their ratings.
      </EmptyState>
    </Listed>
  );
}

function Listed({
  list,
  showMore,
  bar,
  children,
}: {
  list: OutcomeList | undefined;
  showMore: () => void;
  bar: ReactNode;
  children: ReactNode;
}): ReactNode {
  const rows = (list?.rows ?? []).map((row) => ({
    id: row.item,
    title: row.stem,
    detail: (
      <>
        <VerdictBadge verdict={row.verdict} />
        {count(row.ratings, "rating")}
      </>
    ),
    show: () => <ItemOutcome id={row.item} />,
  }));
  return (
    <ListBeside bar={bar} rows={rows} total={list?.total ?? 0} showMore={showMore}>
      {list && children}
    </ListBeside>
  );
}
