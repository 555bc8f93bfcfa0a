/** One item with all that was said of it, and what can be decided. */

import { Check, EyeOff, Replace, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import {
  backend,
  type Item,
  type ItemId,
  type ItemReview,
  type MeasuredNeeds,
  type ReviewStatus,
  type Rubric,
  thumbnailUrl,
  type Verdict,
} from "../../backend";
import { Badge, dialog, EmptyState } from "../../components";
import { Decision } from "../../decide";
import { Question } from "../../item/Question";
import { openItem } from "../../state/place";
import { write } from "../../state/project";
import { Comments, RatingsTable } from "./Findings";
import { useItemReview, useRubric } from "./queries";
import { SettleDialog } from "./SettleDialog";

const VERDICTS = {
  passed: { title: "Passed", tone: "good", icon: Check },
  fix: { title: "To fix", tone: "accent", icon: Wrench },
  replace: { title: "To replace", tone: "bad", icon: Replace },
} as const;

export function VerdictBadge({ verdict }: { verdict: Verdict | null }): ReactNode {
  if (verdict === null) return null;
  const { title, tone, icon } = VERDICTS[verdict];
  return (
    <Badge tone={tone} icon={icon}>
      {title}
    </Badge>
  );
}

type Edit = (id: ItemId) => void;

export function ItemOutcome({ id, edit }: { id: ItemId; edit: Edit }): ReactNode {
  const [review, rubric] = [useItemReview(id), useRubric()];
  if (!review || !rubric) return null;
  if (review.item !== null)
    return <Shown key={id} review={review} item={review.item} rubric={rubric} edit={edit} />;
  return (
    <EmptyState icon={EyeOff} title="Rate this item first">
      It is yours to rate, so its key and others' ratings stay hidden until you have.
    </EmptyState>
  );
}

type ShownProps = { review: ItemReview; item: Item; rubric: Rubric; edit: Edit };

function Shown({ review, item, rubric, edit }: ShownProps): ReactNode {
  const { status, verdict } = review.row;
  const span = item.evidence?.span;
  const [frameNs, setFrameNs] = useState(span && Math.floor((span.start_ns + span.end_ns) / 2));
  const [hasPicture, setHasPicture] = useState(true);
  const markAs = (wanted: ReviewStatus) => ({
    run: () => status !== wanted && write(() => backend.setStatus([item.id], wanted)),
    isDisabled: status === wanted,
  });
  return (
    <Decision
      title={item.origin?.id ? `Item ${item.origin.id}` : "Item"}
      detail={[item.category, needsInWords(review.needs)].filter(Boolean).join(" · ")}
      open={() => openItem(item)}
      actions={{
        accept: markAs("accepted"),
        edit: { run: () => edit(item.id) },
        reject: markAs("rejected"),
        review: status !== "in_review" && markAs("in_review"),
        settle: { run: () => dialog.set(<SettleDialog id={item.id} />) },
      }}
    >
      <div className="pane-body stack decide-body">
        <div className="review-head">
          <div className="stack grow">
            {verdict && (
              <p className="row">
                <VerdictBadge verdict={verdict} />
              </p>
            )}
            <Question question={item} isNumbered />
          </div>
          {item.source && hasPicture && (
            <img
              src={thumbnailUrl(item.source, frameNs)}
              alt="A frame of the evidence"
              onError={() => setHasPicture(false)}
            />
          )}
        </div>
        {review.ratings.length > 0 || review.settlement ? (
          <RatingsTable rubric={rubric} ratings={review.ratings} settled={review.settlement?.scores} />
        ) : (
          <p className="soft">No rating has arrived yet.</p>
        )}
        <Comments
          comments={review.comments}
          options={item.options.map(({ id, text }) => [id, text])}
          onFrame={setFrameNs}
        />
      </div>
    </Decision>
  );
}

function needsInWords({ picture, motion, sound }: MeasuredNeeds): string {
  if (picture === false) return "Solved from the text alone";
  const said = (needed: boolean | null, yes: string, no: string): string[] =>
    needed === null ? [] : [needed ? yes : no];
  return [
    ...said(picture, "Needs the media", ""),
    ...said(motion, "more than one frame", "one frame is enough"),
    ...said(sound, "needs the sound", "solved without sound"),
  ].join(", ");
}
