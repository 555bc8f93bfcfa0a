import { Check } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { ItemId, ItemRow } from "../../backend";
import { Badge } from "../../components";
import { StateBadge } from "../../item/StateBadge";
import { clock } from "../../text";

type Props = {
  /** Absent while its page loads. */
  row: ItemRow | undefined;
  index: number;
  top: number;
  isCurrent: boolean;
  isSelected: boolean;
  open: (row: ItemRow) => void;
  toggle: (id: ItemId) => void;
};

/** Memoised and with a plain checkbox, since a screenful is drawn at every key of a search. */
export const TableRow = memo(function TableRow({
  row,
  index,
  top,
  isCurrent,
  isSelected,
  open,
  toggle,
}: Props): ReactNode {
  return (
    <tr
      aria-rowindex={index + 2}
      aria-current={isCurrent}
      style={{ top }}
      onClick={({ target }) => row && !(target as Element).closest("td:first-child") && open(row)}
    >
      <td>
        {row && (
          <input
            type="checkbox"
            className="row-tick"
            aria-label="Select"
            tabIndex={-1}
            checked={isSelected}
            onChange={() => toggle(row.id)}
          />
        )}
      </td>
      {row && <Cells row={row} />}
    </tr>
  );
});

function Cells({ row }: { row: ItemRow }): ReactNode {
  return (
    <>
      <td className="faint">{row.imported_id}</td>
      <td title={row.stem}>
        {row.tags.length > 0 && (
          <span className="item-tags">
            {row.tags.map((tag) => (
              <Badge key={tag}>{tag}</Badge>
            ))}
          </span>
        )}
        {row.stem === "" ? <span className="faint">No question yet</span> : <bdi>{row.stem}</bdi>}
      </td>
      <td className="faint">
        {row.options
          .filter(({ text }) => text !== "")
          .map(({ text, key }, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the next item in this row reuses the elements.
            <bdi key={at} className={key ? "item-option key" : "item-option"}>
              {key && <Check aria-label="Right answer" />}
              {text}
            </bdi>
          ))}
      </td>
      <td className="soft">{row.category}</td>
      <td className="soft">
        <bdi>{row.media}</bdi>{" "}
        {row.evidence && <span className="faint">{clock(row.evidence.span.start_ns)}</span>}
      </td>
      <td title={row.blocks.join("\n") || undefined}>
        <StateBadge state={row.state} />
      </td>
    </>
  );
}
