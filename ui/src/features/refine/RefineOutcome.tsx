import type { ReactNode } from "react";
import type { BlindScore, CategoryRefinement, RefinementPreview, Waiting } from "../../backend";
import { count } from "../../text";
import { Examples } from "./Examples";

const MOST_WAITING = 50;
const TITLES = ["Category", "Changed", "Split off", "Asked", "Held back", "Proposed", "Left for you"];

/** What refining would do. */
export function RefineOutcome({ preview: { report, examples } }: { preview: RefinementPreview }): ReactNode {
  const categories = Object.entries(report.by_category);
  if (categories.length === 0) {
    return <p>No item is in a category of the taxonomy. Import a taxonomy or add a preset first.</p>;
  }
  return (
    <>
      <table className="figures" data-testid="refinement">
        <thead>
          <tr>
            {TITLES.map((title) => (
              <th key={title}>{title}</th>
            ))}
            <th>Blind score now</th>
            <th>Afterwards</th>
          </tr>
        </thead>
        <tbody>
          {categories.map(([name, tally]) => (
            <Row key={name} name={name || "No category"} tally={tally} />
          ))}
        </tbody>
        <tfoot>
          <Row name="All" tally={report} />
        </tfoot>
      </table>
      <p className="faint small">
        The blind score is how many points above chance the best guesser gets without the media. Beside it are
        its score and chance, in %.
      </p>
      {report.warnings.map(({ message }) => (
        <p key={message} className="soft">
          {message}
        </p>
      ))}
      {report.held_back > 0 && <HeldBack total={report.held_back} waiting={report.waiting} />}
      <Examples examples={examples} />
    </>
  );
}

function Row({ name, tally }: { name: string; tally: CategoryRefinement }): ReactNode {
  const { changed, added, asked, held_back, proposed, needs_expert } = tally;
  return (
    <tr>
      <td>{name}</td>
      {Object.entries({ changed, added, asked, held_back, proposed, needs_expert }).map(([name, number]) => (
        <td key={name} className={number === 0 ? "faint" : ""} data-figure={name}>
          {number.toLocaleString("en")}
        </td>
      ))}
      <Blind score={tally.before} />
      <Blind score={tally.after} />
    </tr>
  );
}

function Blind({ score }: { score: BlindScore | null }): ReactNode {
  if (!score) return <td className="faint">Nothing asked</td>;
  const [blind, chance] = [(score.blind ?? 0) * 100, (score.chance ?? 0) * 100];
  const lead = Math.round((blind - chance) * 10) / 10;
  return (
    <td className="blind-score" data-leaks={score.leaks || undefined}>
      <strong>{`${lead < 0 ? "−" : "+"}${Math.abs(lead).toFixed(1)}`}</strong>{" "}
      <span className="faint">{`${blind.toFixed(0)} / ${chance.toFixed(0)}`}</span>
    </td>
  );
}

function HeldBack({ total, waiting }: { total: number; waiting: Waiting[] }): ReactNode {
  return (
    <details className="held-back">
      <summary>
        What would release the {count(total, "question that is", "questions that are")} held back
      </summary>
      <ul>
        {waiting.slice(0, MOST_WAITING).map(({ category, subject, needs }) => (
          <li key={`${category} ${subject} ${needs}`}>
            <span className="soft">{category}</span>
            <span dir="auto">{subject}</span>
            <span dir="auto">{needs}</span>
          </li>
        ))}
      </ul>
      {waiting.length > MOST_WAITING && (
        <p className="faint small">These are the largest groups. Items lists every one, under Held back.</p>
      )}
    </details>
  );
}
