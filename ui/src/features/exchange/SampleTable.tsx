import { Check, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type BenchmarkSample, COLUMN_ROLES, type SampleRow } from "../../backend";
import { Select } from "../../components";

type Props = {
  sample: BenchmarkSample;
  showsOutcome: boolean;
  onRole: (column: string, role: string) => void;
};

const FEWEST_LETTERS = 8;

/** The start of a file, under a choice of meaning for each column. */
export function SampleTable({ sample, showsOutcome, onRole }: Props): ReactNode {
  const isLetter = (role: string): boolean => role.length === 1;
  const letters = Math.max(FEWEST_LETTERS, sample.columns.filter(([, role]) => isLetter(role)).length + 2);
  const roles = COLUMN_ROLES.filter(([role]) => !isLetter(role) || role.charCodeAt(0) - 65 < letters).map(
    ([role, title]) => [role as string, title as string] as const,
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it.
    <section className="sample" tabIndex={0} aria-label="The first rows">
      <table>
        <thead>
          <tr>
            <th scope="col" className="sample-line">
              Line
            </th>
            <th scope="col">Answer as read</th>
            {sample.columns.map(([name, role]) => (
              <th key={name} scope="col" data-role={role}>
                <Select
                  label={name}
                  options={roles}
                  value={role}
                  onChange={(chosen) => onRole(name, chosen)}
                />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sample.rows.map((row, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: rows have no identity, and many may share a line.
            <tr key={at}>
              <th scope="row" className="sample-line">
                {row.line}
              </th>
              <td>{showsOutcome && <Outcome row={row} />}</td>
              {sample.columns.map(([name, role], column) => (
                <td key={name} data-role={role} dir="auto" title={row.cells[column]}>
                  {row.cells[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Outcome({ row: { problem, keys } }: { row: SampleRow }): ReactNode {
  if (problem === null && keys.length === 0) return <span className="faint">None: a draft</span>;
  return (
    <span className={problem === null ? "sample-key" : "sample-problem"} title={problem ?? keys.join("; ")}>
      {problem === null ? <Check aria-hidden /> : <TriangleAlert aria-hidden />}
      {problem === null ? keys.join("; ") : "Cannot be read"}
    </span>
  );
}
