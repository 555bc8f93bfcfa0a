import "./queue.css";

import { CircleCheckBig, CircleDashed, ListTree, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ItemId, RuleCard, RuleList } from "../../../backend";
import { projectCommands } from "../../../commands/project";
import { Button, EmptyState } from "../../../components";
import { DecideScreen, turned } from "../../../decide";
import { Editing } from "../../../item/Editing";
import { useFirstPage } from "../../../item/queries";
import { SeverityIcon } from "../../../item/SeverityIcon";
import { ALL_ITEMS } from "../../../state/place";
import { remembered, useStore } from "../../../state/store";
import { count } from "../../../text";
import { useRules } from "../Checks";
import { refineCommands } from "../commands";
import { lacksMeaning, MeaningNotChecked } from "../meaning";
import { NotChecked } from "../NotChecked";
import { TaxonomySources, useTaxonomy } from "../taxonomy/sources";
import { cursor, showGroup } from "../view";
import { Entry } from "./Entry";
import { type Group, step, useGroup } from "./group";

const listWidth = remembered("fault list width", 230);

export function Queue(): ReactNode {
  const list = useRules();
  return (
    <>
      {list && lacksMeaning(list) && <MeaningNotChecked list={list} />}
      <Faults />
    </>
  );
}

function Faults(): ReactNode {
  const { rules, not_checked = [] } = useRules() ?? {};
  const wanted = useStore(cursor);
  const hasTaxonomy = useTaxonomy()?.length !== 0;
  const [editing, setEditing] = useState<ItemId | null>(null);
  const faults = rules?.filter((rule) => rule.open > 0) ?? [];
  const rule = faults.find(({ name }) => name === wanted.rule) ?? faults[0];
  const group = useGroup(rule);

  const choose = (rule: string, category: string | null = null): void => {
    setEditing(null);
    showGroup(rule, category);
  };

  if (!rules) return <p className="waiting">Checking the items…</p>;
  if (!rule && editing === null) return <NothingQueued hasTaxonomy={hasTaxonomy} unchecked={not_checked} />;
  const content = (
    <>
      <div className="pane-bar">
        <h2 className="grow">Faults</h2>
      </div>
      <ul className="pane-body side-list">
        {faults.map((fault) => (
          <Fault key={fault.name} fault={fault} group={fault === rule ? group : undefined} choose={choose} />
        ))}
        {hasTaxonomy && <NotChecked categories={not_checked} />}
      </ul>
      {!hasTaxonomy && (
        <div className="stack queue-hint">
          <p className="soft">Without a taxonomy, options that mix dimensions go unnoticed.</p>
          <TaxonomySources />
        </div>
      )}
    </>
  );
  const place = group && {
    at: group.at,
    total: group.items.length,
    step: (by: number) => step(group.rule.name, by),
  };
  return (
    <DecideScreen
      cursor={editing === null ? place : undefined}
      turnGroup={rule && ((by) => choose(turned(faults, rule, by).name))}
      side={{ label: "the list of faults", width: listWidth, content }}
    >
      {editing !== null ? (
        <Editing id={editing} done={() => setEditing(null)} />
      ) : (
        group && <Entry group={group} edit={setEditing} />
      )}
    </DecideScreen>
  );
}

type FaultProps = {
  fault: RuleCard;
  group: Group | undefined;
  choose: (rule: string, category?: string) => void;
};

function Fault({ fault, group, choose }: FaultProps): ReactNode {
  const categories = group && group.categories.length > 1 ? group.categories : [];
  return (
    <li>
      <button
        type="button"
        className="side-row"
        aria-current={group?.category === null}
        onClick={() => choose(fault.name)}
      >
        <SeverityIcon severity={fault.severity} />
        <span className="grow">{fault.title}</span>
        <span className="faint">{fault.open.toLocaleString("en")}</span>
      </button>
      {categories.map(([name, items]) => (
        <button
          key={name}
          type="button"
          className="side-row nested soft"
          aria-current={group?.category === name}
          onClick={() => choose(fault.name, name)}
        >
          <span className="grow one-line">{name || "No category"}</span>
          <span className="faint">{items.toLocaleString("en")}</span>
        </button>
      ))}
    </li>
  );
}

type NothingProps = { hasTaxonomy: boolean; unchecked: RuleList["not_checked"] };

function NothingQueued({ hasTaxonomy, unchecked }: NothingProps): ReactNode {
  const items = useFirstPage(ALL_ITEMS)?.total;
  const list = useRules();
  if (items === undefined) return null;
  if (items === 0) {
    const actions = (
      <>
        <Button look="primary" command={projectCommands.importBenchmark}>
          Import a benchmark…
        </Button>
        <Button command={refineCommands.importTaxonomy}>Import a taxonomy…</Button>
      </>
    );
    return (
      <EmptyState icon={Upload} title="No items to refine yet" actions={actions}>
        Import a benchmark, such as ShotBench's TSV, or write items in Annotate. Those with faults gather
        here.
      </EmptyState>
    );
  }
  if (hasTaxonomy && unchecked.length > 0) {
    const total = unchecked.reduce((sum, [, items]) => sum + items, 0);
    const names = unchecked.slice(0, 8).map(([name]) => name || "no category");
    return (
      <EmptyState
        icon={CircleDashed}
        title={`No faults found, but ${count(total, "item is", "items are")} not checked`}
        actions={<TaxonomySources />}
      >
        The taxonomy has no terms for {names.join(", ")}
        {unchecked.length > names.length && " and others"}, so nothing says whether their options overlap.
      </EmptyState>
    );
  }
  const isPartial = list !== undefined && lacksMeaning(list);
  return hasTaxonomy ? (
    <EmptyState
      icon={isPartial ? CircleDashed : CircleCheckBig}
      title={isPartial ? "No faults found in what has been checked" : "The checks find no faults"}
      actions={<Button command={refineCommands.audit}>See the audit</Button>}
    >
      Items that are sound one by one can still be guessed as a set. The audit measures that.
    </EmptyState>
  ) : (
    <EmptyState icon={ListTree} title="Add a taxonomy to check the options" actions={<TaxonomySources />}>
      A taxonomy says which terms exclude each other. With one, option sets that mix dimensions show up here,
      each with its repair.
    </EmptyState>
  );
}
