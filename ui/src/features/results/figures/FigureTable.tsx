import type { ReactNode } from "react";
import type { FigureTable as Table, TableCell } from "../../../backend";
import { openReplies } from "../view";
import { moveFocus } from "./arrows";

export function FigureTable({ table: { columns, lines } }: { table: Table }): ReactNode {
  const first = lines.flatMap(({ cells }) => cells).find((cell) => cell.opens);
  const placed = <T,>(all: T[]): [number, T][] => [...all.entries()];
  return (
    <div className="result-scroll">
      <table className="result-table" data-own-arrows onKeyDown={moveFocus}>
        <thead>
          <tr>
            {placed(columns).map(([at, { title, is_numeric }]) => (
              <th key={at} scope="col" dir="auto" data-numeric={is_numeric || undefined}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {placed(lines).map(([line, { cells, is_reference }]) => (
            <tr key={line} data-reference={is_reference || undefined}>
              {placed(cells).map(([at, cell]) => {
                const Tag = at === 0 ? "th" : "td";
                return (
                  <Tag
                    key={at}
                    scope={at === 0 ? "row" : undefined}
                    data-numeric={columns[at]?.is_numeric || undefined}
                  >
                    <Content cell={cell} isStop={cell === first} />
                  </Tag>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Content({
  cell: { text, interval, is_best, opens },
  isStop,
}: {
  cell: TableCell;
  isStop: boolean;
}): ReactNode {
  const content = (
    <>
      {is_best ? (
        <strong>{text}</strong>
      ) : (
        <span className={text === "n/a" ? "faint" : undefined}>{text}</span>
      )}
      {interval && <small>{interval.join(" to ")}</small>}
    </>
  );
  if (!opens) return <div className="result-cell">{content}</div>;
  return (
    <button
      type="button"
      className="result-cell"
      tabIndex={isStop ? 0 : -1}
      title="Show the replies"
      onClick={() => openReplies(opens)}
    >
      {content}
    </button>
  );
}
