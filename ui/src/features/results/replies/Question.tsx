import { Check, Clapperboard, Send, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type Doubt, type ItemId, type RunId } from "../../../backend";
import { useCommands } from "../../../commands";
import { projectCommands } from "../../../commands/project";
import { Badge, Button, dialog } from "../../../components";
import { BesidePicture } from "../../../item/BesidePicture";
import { notify } from "../../../state/notices";
import { openItem } from "../../../state/place";
import { useProjectQuery, write } from "../../../state/project";
import { count } from "../../../text";
import { replyCommands } from "../commands";
import { useResults } from "../view";
import { CorrectDialog } from "./CorrectDialog";
import { ReplyCard } from "./ReplyCard";

export async function sendToReview(reasons: [ItemId, string][]): Promise<void> {
  if ((await write(() => backend.sendToReview(reasons))) === null)
    notify(`Sent ${count(reasons.length, "item")} to review, with the reason.`);
}

type Props = { run: RunId; row: number; doubt?: Doubt; onSent?: () => void };

/** A question as it was asked, with its clip and every run's reply. */
export function Question({ run, row, doubt, onSent }: Props): ReactNode {
  const question = useResults(["question", run, row], (by) => backend.questionReplies(by, run, row));
  const id = question?.item ?? null;
  const item = useProjectQuery(["item"], ["answered item", id], async () => id && backend.item(id), {
    keepPrevious: true,
  }).data;
  const [first] = question?.replies ?? [];
  // While the next question is on its way, the keys must not act on the last.
  const isCurrent = first?.run === run && first.row === row;
  const [wanted, comment] = doubt
    ? [doubt.suspect.item, doubt.comment]
    : [isCurrent ? id : null, question?.comment ?? ""];
  const send = (wanted: ItemId): Promise<void> => {
    onSent?.();
    return sendToReview([[wanted, comment]]);
  };
  useCommands(replyCommands, {
    send: wanted !== null && (() => send(wanted)),
    open: !!item && item.id === id && isCurrent && (() => openItem(item)),
    correct:
      !!question &&
      isCurrent &&
      !first.is_human &&
      (() => dialog.set(<CorrectDialog question={question} reply={first} />)),
  });
  if (!question || !first) return null;

  return (
    <BesidePicture source={item ? item.source : null} evidence={item ? item.evidence : null}>
      <div className="pane-bar">
        <h2 className="one-line">{question.id}</h2>
        <span className="grow one-line soft">{question.category}</span>
        {id === null ? (
          <Button command={projectCommands.importBenchmark}>Import the benchmark…</Button>
        ) : (
          <>
            <Button icon={Clapperboard} command={replyCommands.open} />
            <Button
              look={doubt && !doubt.is_sent ? "primary" : "plain"}
              icon={Send}
              command={replyCommands.send}
            >
              Send to review
            </Button>
          </>
        )}
      </div>
      <div className="pane-body stack asked" key={`${first.run} ${first.row}`}>
        {id === null && (
          <p className="faint small">
            No item of the project has this id, so there is no clip to show and nothing to review.
          </p>
        )}
        {doubt && (
          <p className="row question-doubt" data-testid="reason">
            <TriangleAlert />
            <bdi className="selectable">{doubt.suspect.reason}</bdi>
          </p>
        )}
        <p className="asked-stem selectable" dir="auto">
          {question.stem}
        </p>
        <ul className="question-options">
          {first.options.map(({ letter, text, key }) => (
            <li key={letter} className="row" data-key={key || undefined}>
              <span className="faint">{letter}</span>
              <bdi className="selectable">{text}</bdi>
              {key && (
                <Badge tone="good" icon={Check}>
                  Key
                </Badge>
              )}
            </li>
          ))}
        </ul>
        {question.replies.map((reply) => (
          <ReplyCard key={`${reply.run} ${reply.row}`} question={question} reply={reply} />
        ))}
      </div>
    </BesidePicture>
  );
}
