import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Accuracy, CategoryAudit, Figures, Guesser } from "../../../backend";
import { EstimatePlot } from "../../../components";
import { percent } from "../../../text";
import { GUESSERS } from "./words";

const PLOT_HEIGHT = 18;

type Props = {
  overall: Figures;
  categories: CategoryAudit[];
  category: string;
  guesser: Guesser;
  choose: (category: string, guesser: Guesser) => void;
};

/** Every cell has one scale, in points above chance, so chance is one line down each column. */
export function Plot({ overall, categories, category, guesser, choose }: Props): ReactNode {
  const ends = [overall, ...categories.map(({ figures }) => figures)].flatMap(({ chance, guessers }) =>
    guessers.flatMap(({ low, high }) => [(low ?? 0) - (chance ?? 0), (high ?? 0) - (chance ?? 0)]),
  );
  const tenth = (
    round: (value: number) => number,
    pick: (a: number, b: number) => number,
    start: number,
  ): number => round(ends.reduce((a, b) => pick(a, b), start) * 10) / 10;
  const [least, most] = [tenth(Math.floor, Math.min, -0.1), tenth(Math.ceil, Math.max, 0.1)];

  const mark = ({ accuracy, low, high, leaks }: Accuracy, chance: number | null): ReactNode => {
    const above = (rate: number): number => rate - (chance ?? 0);
    return (
      <>
        <span className="plot-figure" data-leaks={leaks || undefined}>
          {percent(accuracy)}
        </span>
        <EstimatePlot
          value={accuracy === null ? null : above(accuracy)}
          interval={low === null || high === null ? null : [above(low), above(high)]}
          scale={[least, most]}
          references={[0]}
          standsOut={leaks}
          height={PLOT_HEIGHT}
        />
      </>
    );
  };
  const described = ({ guesser, accuracy, low, high, leaks }: Accuracy): string =>
    `${GUESSERS[guesser].title}: ${percent(accuracy)}% (95% interval ${percent(low)} to ${percent(high)})${leaks ? ", above chance" : ""}`;
  const heading = (name: string, { items, chance, guessers }: Figures): ReactNode => (
    <>
      <th scope="row">
        <span className="row">
          <span className="one-line">{name}</span>
          {guessers.some(({ leaks }) => leaks) && <TriangleAlert role="img" aria-label="Leaks" />}
        </span>
      </th>
      <td className="plot-number faint">{items.toLocaleString("en")}</td>
      <td className="plot-number soft">{percent(chance)}</td>
    </>
  );
  return (
    <section>
      <table className="plot">
        <thead>
          <tr>
            <th>Category</th>
            <th className="plot-number">Items</th>
            <th className="plot-number">Chance</th>
            {overall.guessers.map(({ guesser }) => (
              <th key={guesser} className="plot-guesser" title={GUESSERS[guesser].about}>
                {GUESSERS[guesser].title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {categories.map(({ name, figures }) => (
            <tr key={name}>
              {heading(name || "No category", figures)}
              {figures.guessers.map((one) => (
                <td key={one.guesser}>
                  <button
                    type="button"
                    className="plot-cell"
                    tabIndex={-1}
                    title={described(one)}
                    aria-label={`${name}, ${described(one)}`}
                    aria-pressed={name === category && one.guesser === guesser}
                    onClick={() => choose(name, one.guesser)}
                  >
                    {mark(one, figures.chance)}
                  </button>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            {heading("All", overall)}
            {overall.guessers.map((one) => (
              <td key={one.guesser}>
                <span className="plot-cell" title={described(one)}>
                  {mark(one, overall.chance)}
                </span>
              </td>
            ))}
          </tr>
        </tfoot>
      </table>
      <p className="faint small plot-caption">
        Per cent right, cross-validated in five folds that keep each video together, with 95% intervals. The
        upright line is chance; each scale runs from {Math.round(-least * 100)} points below it to{" "}
        {Math.round(most * 100)} above. A filled dot has its whole interval above chance. Click one to see
        what leaks.
      </p>
    </section>
  );
}
