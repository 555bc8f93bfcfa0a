import "./taxonomy.css";

import { Ellipsis, ListTree, Plus } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import type { CategoryNode, SubclassNode, TermId } from "../../../backend";
import { run, useCommands } from "../../../commands";
import { listCommands } from "../../../commands/list";
import { Badge, Button, EmptyState, Split } from "../../../components";
import { remembered, useStore } from "../../../state/store";
import { refineCommands, taxonomyCommands } from "../commands";
import { addCategory, addSubclass, addTerm, merge, move, remove, rename } from "./edits";
import { Inspector } from "./Inspector";
import { Matrix } from "./Matrix";
import { flatten, selected, termsOf } from "./selection";
import { TaxonomySources, useTaxonomy } from "./sources";

const listWidth = remembered("category list width", 210);
const inspectorWidth = remembered("term inspector width", 320);
const { importTaxonomy, addPreset, propose, exportJson, exportCsv } = refineCommands;

export function Taxonomy(): ReactNode {
  const tree = useTaxonomy();
  const nodes = flatten(tree ?? []);
  const chosen = useStore(selected);
  // What is removed gives way to its category.
  const [lastCategory, setLastCategory] = useState<string>();
  const node =
    nodes.find(({ id }) => id === chosen) ?? nodes.find(({ id }) => id === lastCategory) ?? nodes[0];
  if (node && node.category.category.id !== lastCategory) setLastCategory(node.category.category.id);
  const [other, setOther] = useState<TermId | null>(null);

  useCommands(taxonomyCommands, {
    addCategory,
    addSubclass: node && (() => addSubclass(node.category)),
    addTerm: node?.subclass && (() => node.subclass && addTerm(node.subclass)),
    rename: node && (() => rename(node)),
    move: node?.term && node.category.subclasses.length > 1 && (() => move(node)),
    merge: node?.term && termsOf(node.category).length > 1 && (() => merge(node)),
  });
  useCommands(listCommands, {
    remove: node && (() => remove(node)),
    move: (key) => {
      const byCategory = key !== "ArrowUp" && key !== "ArrowDown";
      const stops = nodes.filter(({ subclass }) => !byCategory || !subclass);
      const at = stops.findIndex(({ id }) => id === (byCategory ? node?.category.category.id : node?.id));
      const next =
        key === "Home"
          ? stops[0]
          : key === "End"
            ? stops.at(-1)
            : stops[at + (/Down|Right/.test(key) ? 1 : -1)];
      if (next) selected.set(next.id);
    },
  });
  const current = node?.id;
  useEffect(() => {
    for (const row of document.querySelectorAll(`[data-node="${current}"]`))
      row.scrollIntoView({ block: "nearest" });
  }, [current]);

  if (!tree) return null;
  if (!node) {
    const actions = (
      <>
        <TaxonomySources />
        <Button command={taxonomyCommands.addCategory}>Start your own…</Button>
      </>
    );
    return (
      <EmptyState icon={ListTree} title="No taxonomy yet" actions={actions}>
        A category, such as lighting, has subclasses, such as direction, whose terms exclude each other.
        Options drawn from one subclass have exactly one right answer.
      </EmptyState>
    );
  }
  const { category } = node;
  return (
    <Split
      label="the categories"
      width={listWidth}
      at="start"
      side={<Categories tree={tree} current={category} />}
    >
      <Split
        label="the details"
        width={inspectorWidth}
        at="end"
        side={<Inspector key={node.id} node={node} other={other} setOther={setOther} />}
      >
        <div className="pane-bar">
          <h2 className="grow one-line">{category.category.name}</h2>
          <Button icon={Plus} look="quiet" command={taxonomyCommands.addSubclass}>
            Subclass
          </Button>
        </div>
        <div className="pane-body stack board">
          {category.subclasses.length === 0 && (
            <p className="soft">
              Add a subclass for each dimension along which this category's terms differ.
            </p>
          )}
          <div className="subclasses">
            {category.subclasses.map((subclass) => (
              <SubclassCard key={subclass.subclass.id} node={subclass} current={node.id} />
            ))}
          </div>
          <Matrix
            category={category}
            row={node.term?.term.id}
            column={other}
            choose={(row, column) => {
              selected.set(row);
              setOther(column);
            }}
          />
        </div>
      </Split>
    </Split>
  );
}

function Categories({ tree, current }: { tree: CategoryNode[]; current: CategoryNode }): ReactNode {
  return (
    <div className="pane side">
      <div className="pane-bar">
        <h2 className="grow">Categories</h2>
        <Button icon={Plus} command={taxonomyCommands.addCategory} />
        <MenuTrigger>
          <Button icon={Ellipsis} aria-label="Import, presets and export" />
          <Popover className="popover" placement="bottom start" offset={4}>
            <Menu>
              {[importTaxonomy, addPreset, propose, exportJson, exportCsv].map((command) => (
                <MenuItem key={command.title} className="menu-item" onAction={() => run(command)}>
                  {command.title}
                </MenuItem>
              ))}
            </Menu>
          </Popover>
        </MenuTrigger>
      </div>
      <ul className="pane-body side-list">
        {tree.map(({ category: { id, name }, items }) => (
          <li key={id}>
            <button
              type="button"
              className="side-row"
              data-node={id}
              aria-current={id === current.category.id}
              onClick={() => selected.set(id)}
            >
              <span className="grow one-line">{name}</span>
              <span className="faint" title="Items">
                {items.toLocaleString("en")}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function SubclassCard({ node, current }: { node: SubclassNode; current: string }): ReactNode {
  const { subclass, terms } = node;
  const row = (id: string) => ({
    "data-node": id,
    "aria-current": id === current,
    onClick: () => selected.set(id),
  });
  return (
    <section className="subclass-card">
      <div className="row">
        <button type="button" className="side-row grow subclass-name" {...row(subclass.id)}>
          <span className="grow one-line">{subclass.name}</span>
          {!subclass.exclusive && <Badge>Not exclusive</Badge>}
          {subclass.ordered && <Badge>Scale</Badge>}
        </button>
        <Button icon={Plus} command={taxonomyCommands.addTerm} onPress={() => addTerm(node)} />
      </div>
      {terms.length === 0 && <p className="faint small">{subclass.definition || "No terms yet"}</p>}
      {terms.map(({ term, key }) => (
        <button key={term.id} type="button" className="side-row" title={term.definition} {...row(term.id)}>
          <span className="grow one-line">{term.name}</span>
          <span className="faint" title="Items with this answer">
            {key.toLocaleString("en")}
          </span>
        </button>
      ))}
    </section>
  );
}
