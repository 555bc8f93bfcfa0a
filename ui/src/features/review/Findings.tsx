/** The parts in which ratings and comments are shown, to reviewers, authors and leads alike. */

import { Check, MapPin, X } from "lucide-react";
import type { ReactNode } from "react";
import {
  backend,
  type ChoiceId,
  type Comment,
  type DimensionId,
  type RatingView,
  type Rubric,
  type Score,
  type Stage,
  TAG_VERDICTS,
} from "../../backend";
import { Badge, Button, Checkbox } from "../../components";
import { write } from "../../state/project";
import { clock } from "../../text";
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
    ...ratings.map(({ rater, name, stale, scores }) => ({
      id: rater,
      name: stale ? `${name} (stale)` : name,
      scores,
    })),
    ...(settled.length > 0 ? [{ id: "settled", name: "Settled", scores: settled }] : []),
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
              {columns.map(({ id, scores }) => (
                <td key={id}>{scoreOn(scores, dimension.id) ?? "–"}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {ratings.map(({ rater, name, answers, tags }) => (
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
        </div>
      ))}
    </div>
  );
}

type CommentsProps = { comments: Comment[]; options: [ChoiceId, string][]; onFrame: (ns: number) => void };

export function Comments({ comments, options, onFrame }: CommentsProps): ReactNode {
  if (comments.length === 0) return null;
  return (
    <ul className="review-comments" aria-label="Comments">
      {comments.map(({ id, author_name, text, frame_ns, option, resolved }) => {
        const about = options.findIndex(([own]) => own === option);
        return (
          <li key={id}>
            <div className="row small">
              <span className="label">{author_name}</span>
              {option !== null && <Badge>{about < 0 ? "A removed option" : `Option ${about + 1}`}</Badge>}
              {frame_ns !== null && (
                <Button look="quiet" icon={MapPin} label="Show the frame" onPress={() => onFrame(frame_ns)}>
                  {clock(frame_ns)}
                </Button>
              )}
              <span className="grow" />
              <Checkbox checked={resolved} onChange={(on) => write(() => backend.resolveComment(id, on))}>
                Resolved
              </Checkbox>
            </div>
            <p dir="auto" className={`selectable ${resolved ? "faint" : ""}`}>
              {text}
            </p>
          </li>
        );
      })}
    </ul>
  );
}
