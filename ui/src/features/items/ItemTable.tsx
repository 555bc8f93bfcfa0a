import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { backend, type ItemId, type ItemQuery, type ItemRow, type ItemSort } from "../../backend";
import { useCommands } from "../../commands";
import { listCommands, useListCursor } from "../../commands/list";
import { Button, Checkbox, dialog } from "../../components";
import { useStable } from "../../components/stable";
import { useOneItemCommands } from "../../item/oneItem";
import { deleteItems, useRows } from "../../item/queries";
import { notify, notifyFailure } from "../../state/notices";
import { itemQuery, openItem, place } from "../../state/place";
import { write } from "../../state/project";
import { count } from "../../text";
import { BulkEditDialog } from "./BulkEdit";
import { tableCommands } from "./commands";
import { TableRow } from "./TableRow";

const ROW_HEIGHT = 32;
const NONE: ReadonlySet<ItemId> = new Set();

const COLUMNS: { title: string; sort?: ItemSort | null }[] = [
  { title: "Id", sort: null },
  { title: "Question", sort: "stem" },
  { title: "Options" },
  { title: "Category", sort: "category" },
  { title: "Media", sort: "media" },
  { title: "State", sort: "state" },
];

export function ItemTable({ query, total }: { query: ItemQuery; total: number }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    // The header takes one row, and stays on top.
    paddingStart: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 3,
  });
  const [cursor, moveTo] = useListCursor({ length: total, reveal: list.scrollToIndex });
  const shown = list.getVirtualItems();
  const rowAt = useRows(query, [cursor, ...shown.map(({ index }) => index)]);
  const current = rowAt(cursor);

  const [selected, setSelected] = useState(NONE);
  const targets = selected.size > 0 ? [...selected] : current ? [current.id] : [];
  const selectNone = (): void => setSelected(NONE);
  const selectAll = async (): Promise<void> => setSelected(new Set(await backend.itemIds(query)));
  const toggle = useStable((id: ItemId): void => {
    const next = new Set(selected);
    if (!next.delete(id)) next.add(id);
    setSelected(next);
  });
  const open = useStable((row: ItemRow): void => openItem(row, query));

  useCommands(listCommands, {
    open: current !== undefined && (() => open(current)),
    remove: targets.length > 0 && (() => deleteItems(targets).then(selectNone)),
  });
  useOneItemCommands(current?.id);
  useCommands(tableCommands, {
    select:
      current !== undefined &&
      (() => {
        toggle(current.id);
        moveTo(cursor + 1);
      }),
    selectAll,
    selectNone: selected.size > 0 && selectNone,
    review:
      targets.length > 0 &&
      (() =>
        write(async () =>
          notify(`Sent ${count(await backend.setStatus(targets, "in_review"), "item")} to review.`),
        )),
    bulkEdit: targets.length > 0 && (() => dialog.set(<BulkEditDialog ids={targets} />)),
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change must never reach items that are hidden.
  useEffect(selectNone, [query, total]);
  // Back on the item that was last open, if this list has it.
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new query moves the cursor.
  useEffect(() => {
    const { item } = place.get();
    if (item === null) moveTo(0);
    else backend.itemPlace(query, item).then((at) => moveTo(at ?? 0), notifyFailure);
  }, [query]);

  return (
    <>
      <div className="pane-body" ref={scroller}>
        <table
          className="item-table"
          aria-label="Items"
          aria-rowcount={total + 1}
          style={{ height: list.getTotalSize() }}
        >
          <thead>
            <tr aria-rowindex={1}>
              <th>
                <Checkbox
                  label="Select all that are shown"
                  checked={selected.size >= total}
                  onChange={(on) => (on ? selectAll() : selectNone())}
                />
              </th>
              {COLUMNS.map((column) => (
                <Heading key={column.title} query={query} {...column} />
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ index, start }) => {
              const row = rowAt(index);
              return (
                <TableRow
                  key={index}
                  row={row}
                  index={index}
                  top={start}
                  isCurrent={index === cursor}
                  isSelected={row !== undefined && selected.has(row.id)}
                  open={open}
                  toggle={toggle}
                />
              );
            })}
          </tbody>
        </table>
      </div>
      {selected.size > 0 && (
        <div className="pane-bar selection-bar">
          <span className="grow">{count(selected.size, "item")} selected</span>
          <Button look="quiet" command={tableCommands.selectNone}>
            Select none
          </Button>
          <Button command={listCommands.remove} label="Delete the selected items">
            Delete
          </Button>
          <Button command={tableCommands.review}>Send to review</Button>
          <Button look="primary" command={tableCommands.bulkEdit}>
            Edit…
          </Button>
        </div>
      )}
    </>
  );
}

function Heading({
  title,
  sort,
  query,
}: {
  title: string;
  sort?: ItemSort | null;
  query: ItemQuery;
}): ReactNode {
  if (sort === undefined) return <th>{title}</th>;
  const sorted = query.sort === sort;
  return (
    <th aria-sort={sorted ? (query.descending ? "descending" : "ascending") : undefined}>
      <button
        type="button"
        className="row"
        onClick={() => itemQuery.set({ ...query, sort, descending: sorted && !query.descending })}
      >
        {title}
        {sorted && (query.descending ? <ArrowDown /> : <ArrowUp />)}
      </button>
    </th>
  );
}
