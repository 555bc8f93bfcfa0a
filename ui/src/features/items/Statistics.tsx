import type { ReactNode } from "react";
import { backend, type Chart, type ItemQuery } from "../../backend";
import { ROW_READS } from "../../item/queries";
import { itemQuery } from "../../state/place";
import { useProjectQuery } from "../../state/project";

/** Charts of the items that the table shows. A bar narrows the table to its items; again, it lets go. */
export function Statistics({ query, total }: { query: ItemQuery; total: number }): ReactNode {
  const unsorted = { ...query, sort: null, descending: false };
  const charts = useProjectQuery(ROW_READS, ["statistics", unsorted], () => backend.statistics(unsorted), {
    keepPrevious: true,
  }).data;
  return (
    <section className="pane side" aria-label="Statistics">
      <div className="pane-body statistics">
        {charts?.map((chart) => (
          <Bars key={chart.measure} chart={chart} query={query} total={total} />
        ))}
      </div>
    </section>
  );
}

function Bars({
  chart: { measure, title, aim, bars, more },
  query,
  total,
}: {
  chart: Chart;
  query: ItemQuery;
  total: number;
}): ReactNode {
  const longest = Math.max(...bars.map(({ items }) => items));
  const others = (label: string): ItemQuery["bars"] =>
    query.bars.filter((bar) => bar[0] !== measure || bar[1] !== label);
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {bars.map(({ label, items }) => {
        const chosen = others(label).length < query.bars.length;
        return (
          <button
            type="button"
            className="bar"
            key={label}
            aria-pressed={chosen}
            onClick={() =>
              itemQuery.set({ ...query, bars: chosen ? others(label) : [...query.bars, [measure, label]] })
            }
          >
            <bdi className="one-line">{label}</bdi>
            <span className="bar-fill" style={{ width: `${(100 * items) / longest}%` }} />
            <span>{items.toLocaleString("en")}</span>
            <span className="faint">{Math.round((100 * items) / Math.max(total, items))}%</span>
          </button>
        );
      })}
      {aim && <p className="small faint">{aim}</p>}
      {more > 0 && <p className="small faint">and {more.toLocaleString("en")} rarer ones</p>}
    </section>
  );
}
