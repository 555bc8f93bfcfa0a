/** One item with all that was said of it, and what can be decided. */

import { Check, EyeOff, MessageSquarePlus, Replace, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import {
  backend,
  type Item,
  type ItemId,
  type ItemReview,
  type MeasuredNeeds,
  type ReviewStatus,
  type Rubric,
  type Verdict,
} from "../../backend";
import { Badge, Button, dialog, EmptyState, FormDialog, TextField, useDialogState } from "../../components";
import { Decision } from "../../decide";
import { Question } from "../../item/Question";
import { openItem } from "../../state/place";
import { status as project, write } from "../../state/project";
import { talkCommands } from "./commands";
import { RatingsTable } from "./Findings";
import { useItemReview, useRubric } from "./queries";
import { SettleDialog } from "./SettleDialog";
import { Composer, type Talk } from "./talk/Composer";
import { Differences, Suggestions } from "./talk/Suggestions";
import { TalkPlayer } from "./talk/TalkPlayer";
import { Threads } from "./talk/Threads";
import { useViews } from "./talk/views";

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

type Props = { isInbox: boolean; edit: (id: ItemId) => void };

export function ItemOutcome({ id, ...props }: Props & { id: ItemId }): ReactNode {
  const [review, rubric] = [useItemReview(id), useRubric()];
  if (!review || !rubric) return null;
  if (review.item !== null)
    return <Shown key={id} review={review} item={review.item} rubric={rubric} {...props} />;
  return (
    <EmptyState icon={EyeOff} title="Rate this item first">
      It is yours to rate, so its key and others' ratings stay hidden until you have.
    </EmptyState>
  );
}

function Shown({
  review,
  item,
  rubric,
  isInbox,
  edit,
}: Props & { review: ItemReview; item: Item; rubric: Rubric }): ReactNode {
  const { row, threads, objections, ratings, settlement } = review;
  const { view, footage, bar } = useViews(item, review);
  const mayEdit = project.get()?.packet !== "rate";
  const talk: Talk = {
    item: item.id,
    options: item.options.map(({ id, text }) => [id, text]),
    threads,
    footage,
  };
  const markAs = (wanted: ReviewStatus) => ({
    run: () => row.status !== wanted && write(() => backend.setStatus([item.id], wanted)),
    isDisabled: row.status === wanted,
  });
  const overrule = {
    label: "Accept anyway…",
    run: () => dialog.set(<OverruleDialog item={item.id} objections={objections} />),
  };
  const decisions = {
    accept: objections.length > 0 ? overrule : markAs("accepted"),
    reject: markAs("rejected"),
    review: row.status !== "in_review" && markAs("in_review"),
    settle: { run: () => dialog.set(<SettleDialog id={item.id} />) },
  };
  const read = {
    label: "Mark as read",
    run: () => write(() => backend.markRead(item.id)),
    isDisabled: row.news === 0,
  };
  const earlier = view === "earlier" ? review.earlier : null;
  return (
    <Decision
      title={item.origin?.id ? `Item ${item.origin.id}` : "Item"}
      detail={[item.category, needsInWords(review.needs)].filter(Boolean).join(" · ")}
      open={mayEdit && (() => openItem(item))}
      actions={{ ...(isInbox ? { accept: read } : decisions), edit: mayEdit && { run: () => edit(item.id) } }}
      tools={
        <Button look="quiet" icon={MessageSquarePlus} command={talkCommands.comment}>
          Comment
        </Button>
      }
    >
      <div className="review-outcome">
        {footage && (
          <div className="pane on-stage review-stage">
            {bar}
            <TalkPlayer item={item.id} footage={footage} threads={threads} />
          </div>
        )}
        <div className="pane">
          {!footage && bar}
          <div className="pane-body stack review-body">
            {earlier ? (
              <div className="review-note">
                <p className="small">This is the earlier version. Since then:</p>
                <Differences differences={earlier[1]} />
              </div>
            ) : (
              (row.verdict || row.reasons.length > 0) && (
                <p className="review-verdict">
                  <VerdictBadge verdict={row.verdict} /> {row.reasons.join(" ")}
                </p>
              )
            )}
            <Question question={earlier?.[0] ?? item} isNumbered />
            <Suggestions suggestions={review.suggestions} mayDecide={mayEdit} />
            <Threads {...talk} />
            {(ratings.length > 0 || settlement) && (
              <RatingsTable rubric={rubric} ratings={ratings} settled={settlement?.scores} />
            )}
          </div>
          <Composer {...talk} />
        </div>
      </div>
    </Decision>
  );
}

function OverruleDialog({ item, objections }: { item: ItemId; objections: string[] }): ReactNode {
  const [reason, setReason] = useDialogState(["overrule", item], "");
  return (
    <FormDialog
      title="This item did not pass"
      verb="Accept anyway"
      isReady={reason.trim() !== ""}
      save={() => backend.acceptAnyway(item, reason)}
    >
      <p>{objections.join(" ")}</p>
      <TextField
        label="Why should it go out all the same?"
        value={reason}
        onChange={setReason}
        autoFocus
        spellCheck
      />
    </FormDialog>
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
