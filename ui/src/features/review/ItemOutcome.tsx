/** One item with all that was said of it, and what can be decided. */

import { Check, EyeOff, PencilLine, Replace, Wrench, X } from "lucide-react";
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
import { useCommands } from "../../commands";
import { listCommands } from "../../commands/list";
import { Badge, Button, dialog, EmptyState, Keys } from "../../components";
import { openItem } from "../../state/place";
import { write } from "../../state/project";
import { decisionCommands } from "./commands";
import { Comments, KeyedOptions, RatingsTable } from "./Findings";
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

export function ItemOutcome({ id }: { id: ItemId }): ReactNode {
  const [review, rubric] = [useItemReview(id), useRubric()];
  if (!review || !rubric) return null;
  if (review.item !== null) return <Shown key={id} review={review} item={review.item} rubric={rubric} />;
  return (
    <EmptyState icon={EyeOff} title="Rate this item first">
      It is yours to rate, so its key and others' ratings stay hidden until you have.
    </EmptyState>
  );
}

function Shown({ review, item, rubric }: { review: ItemReview; item: Item; rubric: Rubric }): ReactNode {
  const { status, verdict } = review.row;
  const span = item.evidence?.span;
  const [frameNs, setFrameNs] = useState(span && Math.floor((span.start_ns + span.end_ns) / 2));
  const [hasPicture, setHasPicture] = useState(true);
  const mark = (as: ReviewStatus): false | (() => unknown) =>
    status !== as && (() => write(() => backend.setStatus([item.id], as)));
  useCommands(decisionCommands, {
    accept: mark("accepted"),
    reject: mark("rejected"),
    resubmit: mark("in_review"),
    settle: () => dialog.set(<SettleDialog id={item.id} />),
  });
  useCommands(listCommands, { open: () => openItem(item) });
  return (
    <>
      <div className="pane-body">
        <div className="review-page stack">
          <div className="review-head">
            <div className="stack grow">
              <div>
                <p className="row label">
                  <VerdictBadge verdict={verdict} />
                  {[item.origin?.id, item.category, needsInWords(review.needs)].filter(Boolean).join(" · ")}
                </p>
                <h2 className="review-stem selectable" dir="auto">
                  {item.stem}
                </h2>
              </div>
              <KeyedOptions options={item.options} />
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
      </div>
      <div className="row review-actions">
        <Button icon={PencilLine} command={listCommands.open} label="Open the item in the editor">
          Edit
        </Button>
        <Button command={decisionCommands.settle}>Settle scores…</Button>
        <span className="grow" />
        {status !== "in_review" && <Button command={decisionCommands.resubmit}>Put in review</Button>}
        <Button icon={X} command={decisionCommands.reject} isDisabled={status === "rejected"}>
          Reject <Keys command={decisionCommands.reject} />
        </Button>
        <Button
          look="primary"
          icon={Check}
          command={decisionCommands.accept}
          isDisabled={status === "accepted"}
        >
          Accept <Keys command={decisionCommands.accept} />
        </Button>
      </div>
    </>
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
