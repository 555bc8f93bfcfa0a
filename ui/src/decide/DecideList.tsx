import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef } from "react";
import { remembered } from "../state/store";
import { type Cursor, useCursor } from "./cursor";
import { DecideScreen } from "./DecideScreen";

const listWidth = remembered("decide list width", innerWidth < 1400 ? 320 : 380);
const ROW_HEIGHT = 48;

type Props<Row> = {
  /** Names what is listed, so that the list is found again where it was left. */
  listing: string;
  rows: Row[];
  head: ReactNode;
  line: (row: Row) => ReactNode;
  /** After the last row. */
  foot?: ReactNode;
  turnGroup?: (by: number) => void;
  /** What stands beside the list; the row is absent while the list is empty. */
  children: (row: Row | undefined, cursor: Cursor) => ReactNode;
};

/** A `DecideScreen` whose side lists the rows themselves. */
export function DecideList<Row>({
  listing,
  rows,
  head,
  line,
  foot,
  turnGroup,
  children,
}: Props<Row>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
  });
  const cursor = useCursor(listing, rows.length);
  const { at } = cursor;
  // biome-ignore lint/correctness/useExhaustiveDependencies: another listing has its own place, even if it is the same number.
  useEffect(() => list.scrollToIndex(at), [list, at, listing]);

  const content = (
    <>
      <div className="stack decide-head">{head}</div>
      <div className="pane-body side-list" ref={scroller}>
        <ul className="decide-rows" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const row = rows[index];
            return (
              <li
                key={index}
                style={{ top: start, height: ROW_HEIGHT }}
                aria-posinset={index + 1}
                aria-setsize={rows.length}
              >
                <button
                  type="button"
                  className="side-row decide-row"
                  tabIndex={index === at ? 0 : -1}
                  aria-current={index === at}
                  onClick={() => cursor.step(index - at)}
                >
                  {row && line(row)}
                </button>
              </li>
            );
          })}
        </ul>
        {foot}
      </div>
    </>
  );
  return (
    <DecideScreen
      cursor={cursor}
      turnGroup={turnGroup}
      side={{ label: "the list", width: listWidth, content }}
    >
      {children(rows[at], cursor)}
    </DecideScreen>
  );
}
