import { type ReactNode, useRef } from "react";
import { useListCursor } from "../../commands/list";
import { Button, Split } from "../../components";
import { remembered } from "../../state/store";

const listWidth = remembered("review list width", 400);

export type ListedRow = { id: string; title: string; detail: ReactNode; show: () => ReactNode };

/** A list to work off with the arrow keys, and the row in hand beside it. `children` show when it is empty. */
export function ListBeside({
  bar,
  rows,
  total,
  showMore,
  children,
}: {
  bar: ReactNode;
  rows: ListedRow[];
  total: number;
  showMore?: () => void;
  children?: ReactNode;
}): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const [at, moveTo] = useListCursor({
    length: rows.length,
    reveal: (place) => list.current?.children[place]?.scrollIntoView({ block: "nearest" }),
  });
  const side = (
    <div className="pane side">
      <div className="pane-bar">{bar}</div>
      <div className="pane-body side-list" ref={list}>
        {rows.map(({ id, title, detail }, place) => (
          <button
            key={id}
            type="button"
            className="side-row review-row"
            aria-current={place === at}
            tabIndex={place === at ? 0 : -1}
            onClick={() => moveTo(place)}
          >
            <bdi className="one-line">{title}</bdi>
            <span className="row small soft">{detail}</span>
          </button>
        ))}
        {total > rows.length && showMore && (
          <Button look="quiet" onPress={showMore}>
            Show more of the {total.toLocaleString("en")}
          </Button>
        )}
        {total > rows.length && !showMore && (
          <p className="review-note small">
            {(total - rows.length).toLocaleString("en")} more follow as these are done.
          </p>
        )}
      </div>
    </div>
  );
  return (
    <Split label="the list" width={listWidth} at="start" side={side}>
      {rows[at]?.show() ?? children}
    </Split>
  );
}
