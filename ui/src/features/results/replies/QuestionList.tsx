import "./replies.css";

import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useCommands } from "../../../commands";
import { Split } from "../../../components";
import { remembered } from "../../../state/store";
import { replyCommands } from "../commands";
import { places } from "../view";

const listWidth = remembered("reply list width", innerWidth < 1400 ? 320 : 380);
const ROW_HEIGHT = 48;

type Props<Row> = {
  /** Names what is listed, so that the list is found again where it was left. */
  listing: string;
  rows: Row[];
  head: ReactNode;
  line: (row: Row) => ReactNode;
  /** What stands beside the list; the row is absent while the list is empty. */
  children: (row: Row | undefined, next: () => void) => ReactNode;
};

export function QuestionList<Row>({ listing, rows, head, line, children }: Props<Row>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
  });
  const [, setMoves] = useState(0);
  const within = (at: number): number => Math.max(0, Math.min(at, rows.length - 1));
  const at = within(places.get(listing) ?? 0);
  const moveTo = (place: number): void => {
    places.set(listing, within(place));
    setMoves((moves) => moves + 1);
  };
  const step = (by: number) => () => moveTo(within(places.get(listing) ?? 0) + by);
  useCommands(replyCommands, { next: step(1), previous: step(-1) });
  useEffect(() => list.scrollToIndex(at), [list, at]);

  const side = (
    <div className="pane side">
      <div className="stack question-head">{head}</div>
      <div className="pane-body side-list" ref={scroller}>
        <div style={{ height: list.getTotalSize(), position: "relative" }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const row = rows[index];
            return (
              <button
                key={index}
                type="button"
                className="side-row question-row"
                style={{ top: start, height: ROW_HEIGHT }}
                tabIndex={index === at ? 0 : -1}
                aria-current={index === at}
                onClick={() => moveTo(index)}
              >
                {row && line(row)}
              </button>
            );
          })}
        </div>
      </div>
    </div>
  );
  return (
    <Split label="the list" width={listWidth} at="start" side={side}>
      {children(rows[at], step(1))}
    </Split>
  );
}
