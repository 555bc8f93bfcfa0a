import type { ReactNode } from "react";
import { backend, type Item, type ItemId, type ItemReview, type Rubric, SCORES } from "../../backend";
import { Checkbox, FormDialog, Segmented, useDialogState } from "../../components";
import { Question } from "../../item/Question";
import { scoreOn } from "./Findings";
import { useItemReview, useRubric } from "./queries";

const CHOICES = SCORES.map(String).map((score) => [score, score] as const);

export function SettleDialog({ id }: { id: ItemId }): ReactNode {
  const [review, rubric] = [useItemReview(id), useRubric()];
  return review?.item && rubric && <SettleForm review={review} item={review.item} rubric={rubric} />;
}

function SettleForm({ review, item, rubric }: { review: ItemReview; item: Item; rubric: Rubric }): ReactNode {
  const [scores, setScores] = useDialogState(["settle", item.id, "scores"], review.settlement?.scores ?? []);
  const [example, setExample] = useDialogState(
    ["settle", item.id, "example"],
    review.settlement?.example ?? false,
  );
  return (
    <FormDialog
      title="Settle the scores"
      verb="Settle"
      save={() => backend.settleScores(item.id, scores, example)}
    >
      <Question question={item} isNumbered />
      {rubric.dimensions.map(({ id, name }) => (
        <div key={id} className="row">
          <div className="grow">
            {name}
            <p className="small soft">
              {review.ratings
                .filter(({ stale }) => !stale)
                .map((rating) => `${rating.name}: ${scoreOn(rating.scores, id) ?? "–"}`)
                .join(", ")}
            </p>
          </div>
          <Segmented
            label={name}
            allows="optional"
            options={CHOICES}
            chosen={scores.filter((score) => score.id === id).map(({ value }) => String(value))}
            onChange={(chosen) =>
              setScores([
                ...scores.filter((score) => score.id !== id),
                ...chosen.map((value) => ({ id, value: Number(value) })),
              ])
            }
          />
        </div>
      ))}
      <Checkbox checked={example} onChange={setExample}>
        Reviewers of this category calibrate on it
      </Checkbox>
      <p className="small soft">
        Your scores stand for the item in the means. Agreement still measures the raters' own.
      </p>
    </FormDialog>
  );
}
