import { ChevronDown, ChevronUp, List, ListPlus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import {
  backend,
  type Evidence,
  type ItemId,
  type ItemQuery,
  type ItemRow,
  type SourceCard,
} from "../../backend";
import { useCommands } from "../../commands";
import { Button, CommandMenu, EmptyState, Keys } from "../../components";
import { itemCommands, oneItemCommands } from "../../item/commands";
import { ItemEditor } from "../../item/editor/ItemEditor";
import { startTypingIn } from "../../item/editor/typeAhead";
import { useOneItemCommands } from "../../item/oneItem";
import { deleteItems } from "../../item/queries";
import { StateBadge } from "../../item/StateBadge";
import { player } from "../../player/annotatePlayer";
import { ALL_ITEMS, openItem, openSource, place } from "../../state/place";
import { inTurn, useProjectQuery, write } from "../../state/project";
import { useStore } from "../../state/store";
import { clock, count } from "../../text";
import { confirmSameSpan, itemOnSpan } from "./reusedSpan";
import { marksOfCues } from "./transcript/CueList";

/** The source's items, or the editor of one, and the ways from one item to the next. */
export function ItemPane({ card, rows }: { card: SourceCard | null; rows: ItemRow[] }): ReactNode {
  const { item: id } = useStore(place);
  const list = currentList();
  const item = useProjectQuery(["item"], ["item", id], async () =>
    id === null ? null : backend.item(id),
  ).data;
  const position = useProjectQuery(["item"], ["position", list, id], () => positionIn(list, id), {
    keepPrevious: true,
  }).data;
  const isOpen = id !== null && item !== null;

  useOneItemCommands(isOpen ? id : undefined);
  useCommands(itemCommands, {
    create: card !== null && (() => create(card)),
    previous: () => goBy(-1),
    next: () => goBy(1),
    list: isOpen && card !== null && (() => openSource(card.source.id)),
    remove: isOpen && (() => deleteItems([id])),
    finish: isOpen && (() => finish(id)),
  });

  return (
    <section className="pane side" aria-label="Item editor">
      <div className="pane-bar item-bar">
        {isOpen && card && <Button icon={List} command={itemCommands.list} />}
        <h2 className="grow one-line">
          {!isOpen
            ? count(card?.items ?? 0, "item")
            : position?.at == null
              ? "Item"
              : `Item ${(position.at + 1).toLocaleString("en")} of ${position.total.toLocaleString("en")}`}
        </h2>
        {isOpen && (
          <>
            <Button icon={ChevronUp} command={itemCommands.previous} isDisabled={position?.at === 0} />
            <Button
              icon={ChevronDown}
              command={itemCommands.next}
              isDisabled={position?.at === (position?.total ?? 0) - 1}
            />
            <CommandMenu
              label="More for this item"
              groups={[[oneItemCommands.duplicate, oneItemCommands.history], [itemCommands.remove]]}
            />
          </>
        )}
        <Button icon={Plus} command={itemCommands.create} isDisabled={card === null}>
          New
        </Button>
      </div>
      {isOpen ? item && <ItemEditor key={id} saved={item} card={card} /> : <ItemList rows={rows} />}
    </section>
  );
}

function ItemList({ rows }: { rows: ItemRow[] }): ReactNode {
  if (rows.length === 0) {
    return (
      <EmptyState icon={ListPlus} title="No items here yet">
        Mark the evidence with <kbd>I</kbd> and <kbd>O</kbd>, then press{" "}
        <Keys command={itemCommands.create} /> to write a question about it.
      </EmptyState>
    );
  }
  return (
    <div className="pane-body">
      {rows.map((row) => (
        <button type="button" className="item-entry" key={row.id} onClick={() => openItem(row)}>
          <span dir="auto">{row.stem || <span className="faint">No question yet</span>}</span>
          <span className="row small faint">
            {row.evidence && `${clock(row.evidence.span.start_ns)}–${clock(row.evidence.span.end_ns)}`}
            <span className="grow one-line">{row.category}</span>
            <StateBadge state={row.state} />
          </span>
        </button>
      ))}
    </div>
  );
}

function currentList(): ItemQuery {
  const { within, source } = place.get();
  return within ?? { ...ALL_ITEMS, source };
}

/** An edit can take an item out of a filtered list. Its neighbours are then those of where it last was. */
let lastPlace = 0;

async function positionIn(list: ItemQuery, id: ItemId | null): Promise<{ at: number | null; total: number }> {
  const [at, { total }] = await Promise.all([
    id === null ? null : backend.itemPlace(list, id),
    backend.itemPage(list, 0, 0),
  ]);
  lastPlace = at ?? lastPlace;
  return { at, total };
}

/** Says whether there was an item to go to. */
function goBy(step: 1 | -1): Promise<boolean> {
  return inTurn(async () => {
    const { item, within } = place.get();
    const { at, total } = await positionIn(currentList(), item);
    const forward = item === null ? 0 : at === null ? lastPlace : at + 1;
    const to = step === 1 ? forward : (item === null ? total : lastPlace) - 1;
    const [row] = to < 0 ? [] : (await backend.itemPage(currentList(), to, 1)).rows;
    if (row) openItem(row, within);
    return row !== undefined;
  });
}

async function create({ source, missing }: SourceCard): Promise<void> {
  const { marks, stream } = player.getState();
  const evidence: Evidence | null =
    marks && !missing && source.kind !== "still" ? { stream, span: marks } : null;
  player.pause();
  const make = async (): Promise<ItemId | undefined> => {
    const item = await write(() => backend.newItem(source.id, evidence, marks === marksOfCues.get()));
    if (item) openItem(item);
    return item?.id;
  };
  await startTypingIn(async () => {
    const earlier = evidence && (await itemOnSpan(source.id, evidence.span));
    if (!earlier) return make();
    void confirmSameSpan(earlier).then((agreed) => (agreed ? startTypingIn(make) : undefined));
  });
}

async function finish(id: ItemId): Promise<void> {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  await write(() => backend.finishItem(id));
  const { source } = place.get();
  if (!(await goBy(1)) && source !== null) openSource(source);
}
