import { ArrowLeft, ArrowUp, Blend, type LucideIcon, Slash, X } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type CategoryNode, type MatrixCell, type TermId } from "../../../backend";
import { useProjectQuery } from "../../../state/project";
import { termsOf } from "./selection";

const MEANINGS = {
  implies: { icon: ArrowUp, words: "implies" },
  "implied-by": { icon: ArrowLeft, words: "is implied by" },
  overlaps: { icon: Blend, words: "can overlap" },
  excludes: { icon: X, words: "excludes" },
  mixes: { icon: Slash, words: "usually excludes" },
  none: { icon: undefined, words: "says nothing about" },
} satisfies Record<string, { icon: LucideIcon | undefined; words: string }>;

export function useMatrix({ category: { id } }: CategoryNode): MatrixCell[][] | null | undefined {
  return useProjectQuery(["subclass", "term"], ["matrix", id], () => backend.relationMatrix(id)).data;
}

type Props = {
  category: CategoryNode;
  row: TermId | undefined;
  column: TermId | null;
  choose: (row: TermId, column: TermId) => void;
};

export function Matrix({ category, row, column, choose }: Props): ReactNode {
  const matrix = useMatrix(category);
  const terms = termsOf(category).map(({ term }) => term);
  if (terms.length < 2 || matrix === undefined) return null;
  if (matrix === null) return <p className="faint">This category has too many terms for a matrix.</p>;
  const opens = (at: number): true | undefined =>
    terms[at]?.subclass !== terms[at - 1]?.subclass || undefined;
  return (
    <section>
      <h3 className="section-title">
        What can be true together{" "}
        <span className="soft">Read from the row to the column. Click a cell to change it.</span>
      </h3>
      <div className="matrix-and-legend">
        <table className="matrix">
          <thead>
            <tr>
              <td />
              {terms.map(({ id, name }) => (
                <th key={id} scope="col">
                  <span className="one-line">{name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {terms.map((first, down) => (
              <tr key={first.id} data-opens={opens(down)} aria-current={first.id === row}>
                <th scope="row" className="one-line">
                  {first.name}
                </th>
                {terms.map((second, across) => {
                  const cell = matrix[down]?.[across];
                  if (!cell || first === second)
                    return <td key={second.id} className="diagonal" data-opens={opens(across)} />;
                  const meaning = cell.can_mix ? "mixes" : cell.derived;
                  const { icon: Icon, words } = MEANINGS[meaning];
                  const sentence = `${first.name} ${words} ${second.name}`;
                  return (
                    <td key={second.id} data-opens={opens(across)}>
                      <button
                        type="button"
                        tabIndex={-1}
                        title={sentence}
                        aria-label={sentence}
                        aria-pressed={first.id === row && second.id === column}
                        data-stated={cell.stated !== "none" || undefined}
                        onClick={() => choose(first.id, second.id)}
                      >
                        {Icon && <Icon />}
                      </button>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
        <ul className="matrix-legend small soft">
          {Object.values(MEANINGS).map(
            ({ icon: Icon, words }) =>
              Icon && (
                <li key={words} className="row">
                  <Icon /> {words}
                </li>
              ),
          )}
          <li className="faint">Filled cells were stated; the rest follow.</li>
        </ul>
      </div>
    </section>
  );
}
