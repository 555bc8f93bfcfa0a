import "./items.css";

import { ChartBar, Download, Package, SearchX, Table2, Upload, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef } from "react";
import type { ItemQuery, ItemState } from "../../backend";
import { useCommands } from "../../commands";
import { exchangeCommands } from "../../commands/exchange";
import { listCommands } from "../../commands/list";
import { projectCommands, windowCommands } from "../../commands/project";
import { Button, EmptyState, SearchField, Select, Split } from "../../components";
import { useFacets, useFirstPage } from "../../item/queries";
import { STATES } from "../../item/StateBadge";
import { ALL_ITEMS, itemQuery } from "../../state/place";
import { status } from "../../state/project";
import { remembered, useStore } from "../../state/store";
import { count } from "../../text";
import { tableCommands } from "./commands";
import { ItemTable } from "./ItemTable";
import { Statistics } from "./Statistics";

const statisticsShown = remembered("statistics shown", false);
const statisticsWidth = remembered("statistics width", 340);

export function Items(): ReactNode {
  const query = useStore(itemQuery);
  const inProject = useStore(status)?.items ?? 0;
  const total = useFirstPage(query)?.total;
  const { categories, collections } = useFacets();
  const searchField = useRef<HTMLInputElement>(null);
  useCommands(listCommands, { search: () => searchField.current?.select() });

  const hasStatistics = useStore(statisticsShown);
  useCommands(tableCommands, { statistics: () => statisticsShown.set(!hasStatistics) });

  if (inProject === 0) return <NoItems />;
  const filter = (change: Partial<ItemQuery>): void => itemQuery.set({ ...query, ...change });
  const leaveSearch = ({ key }: KeyboardEvent): void => {
    if (key === "Enter" || key === "ArrowDown") searchField.current?.blur();
  };
  return (
    <>
      <div className="pane-bar">
        <SearchField
          ref={searchField}
          label="Search the items"
          value={query.search}
          onChange={(search) => filter({ search })}
          onKeyDown={leaveSearch}
        />
        <Select<string | null>
          label="Category"
          hideLabel
          options={[
            [null, "All categories"],
            ...categories.map(([name, items]) => [name, `${name} (${items.toLocaleString("en")})`] as const),
          ]}
          value={query.category}
          onChange={(category) => filter({ category })}
        />
        <Select<ItemState | null>
          label="State"
          hideLabel
          options={[
            [null, "Any state"],
            ...Object.entries(STATES).map(([state, { title }]) => [state as ItemState, title] as const),
          ]}
          value={query.state}
          onChange={(state) => filter({ state })}
        />
        {collections.length > 1 && (
          <Select<string | null>
            label="Collection"
            hideLabel
            options={[[null, "All collections"], ...collections.map((name) => [name, name] as const)]}
            value={query.collection}
            onChange={(collection) => filter({ collection })}
          />
        )}
        {query.bars.map((bar) => (
          <Button
            key={bar.join()}
            look="quiet"
            icon={X}
            label="Let go of this bar"
            onPress={() => filter({ bars: query.bars.filter((other) => other !== bar) })}
          >
            {bar[1]}
          </Button>
        ))}
        {query.among && (
          <Button
            look="quiet"
            icon={X}
            label="Show the other items too"
            onPress={() => filter({ among: null })}
          >
            {query.among[1]}
          </Button>
        )}
        <output className="grow soft one-line">
          {total !== undefined && total !== inProject && `${total.toLocaleString("en")} of `}
          {count(inProject, "item")}
        </output>
        <Button look="quiet" icon={ChartBar} command={tableCommands.statistics} aria-pressed={hasStatistics}>
          Statistics
        </Button>
        <Button icon={Package} command={exchangeCommands.releases} />
        <Button icon={Download} command={projectCommands.importBenchmark}>
          Import
        </Button>
        <Button icon={Upload} command={projectCommands.exportBenchmark}>
          Export
        </Button>
      </div>
      <Split
        label="the statistics"
        width={statisticsWidth}
        at="end"
        side={hasStatistics && <Statistics query={query} total={total ?? 0} />}
      >
        {total === 0 && (
          <EmptyState
            icon={SearchX}
            title="No item matches"
            actions={<Button onPress={() => itemQuery.set(ALL_ITEMS)}>Show all items</Button>}
          >
            Every word must occur in the question, options, category, tags, notes, id or media name.
          </EmptyState>
        )}
        {!!total && <ItemTable query={query} total={total} />}
      </Split>
    </>
  );
}

function NoItems(): ReactNode {
  const actions = (
    <>
      <Button command={windowCommands.library}>Choose a video</Button>
      <Button look="primary" icon={Download} command={projectCommands.importBenchmark}>
        Import a benchmark
      </Button>
    </>
  );
  return (
    <EmptyState icon={Table2} title="No items yet" actions={actions}>
      Open a video and press N to write one, or import a spreadsheet of questions or a published benchmark.
    </EmptyState>
  );
}
