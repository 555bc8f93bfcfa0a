/** The parts in which ratings are shown, to reviewers, authors and leads alike. */

import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import {
  type DimensionId,
  type RatingView,
  type Rubric,
  type Score,
  type Stage,
  TAG_VERDICTS,
} from "../../backend";
import { Badge } from "../../components";
import { STAGES } from "./queries";

const VERDICTS = new Map<string, string>(TAG_VERDICTS);

export function scoreOn(scores: Score[], dimension: DimensionId): number | undefined {
  return scores.find(({ id }) => id === dimension)?.value;
}

export function BlindMarks({ answers }: { answers: [Stage, boolean][] }): ReactNode {
  if (answers.length === 0) return null;
  return (
    <ul className="review-chips" aria-label="Blind answers">
      {answers.map(([stage, right]) => (
        <li key={stage} aria-label={`${STAGES[stage]}: ${right ? "right" : "not right"}`}>
          <Badge tone={right ? "good" : "plain"} icon={right ? Check : X}>
            {STAGES[stage]}
          </Badge>
        </li>
      ))}
    </ul>
  );
}

export function RatingsTable({
  rubric,
  ratings,
  settled = [],
}: {
  rubric: Rubric;
  ratings: RatingView[];
  settled?: Score[];
}): ReactNode {
  const columns = [
    ...ratings.map(({ rater, name, stale, scores, second_opinion }) => ({
      id: rater,
      name: stale ? `${name} (stale)` : name,
      scores,
      later: second_opinion?.scores ?? [],
    })),
    ...(settled.length > 0 ? [{ id: "settled", name: "Settled", scores: settled, later: [] }] : []),
  ];
  return (
    <div className="stack">
      <table className="figures" aria-label="Scores">
        <thead>
          <tr>
            <th>Scale</th>
            {columns.map(({ id, name }) => (
              <th key={id}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rubric.dimensions.map((dimension) => (
            <tr key={dimension.id}>
              <td>{dimension.name}</td>
              {columns.map(({ id, scores, later }) => {
                const [first, second = first] = [scoreOn(scores, dimension.id), scoreOn(later, dimension.id)];
                return (
                  <td key={id}>
                    {first ?? "–"}
                    {second !== first && <span className="small soft"> (later {second})</span>}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {ratings.map(({ rater, name, answers, tags, second_opinion }) => (
        <div key={rater} className="review-chips">
          <span className="label">{name}</span>
          <BlindMarks answers={answers} />
          {rubric.tags
            .filter(({ id }) => tags.includes(id))
            .map(({ id, name, severity }) => (
              <Badge key={id} tone={VERDICTS.get(severity) === "fix" ? "accent" : "bad"}>
                {name} · {severity}
              </Badge>
            ))}
          {rubric.tags
            .filter(({ id }) => second_opinion && second_opinion.tags.includes(id) !== tags.includes(id))
            .map(({ id, name }) => (
              <Badge key={id}>
                Later {tags.includes(id) ? "withdrew" : "added"}: {name}
              </Badge>
            ))}
        </div>
      ))}
    </div>
  );
}
