import "./replies.css";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type Doubt, type ItemId, type RunId, type Suspect } from "../../../backend";
import { UNDO_KEYS } from "../../../commands/chords";
import { projectCommands } from "../../../commands/project";
import { Button, dialog } from "../../../components";
import { Decision } from "../../../decide";
import { BesidePicture } from "../../../item/BesidePicture";
import { Question } from "../../../item/Question";
import { notify } from "../../../state/notices";
import { openItem } from "../../../state/place";
import { useProjectQuery, write } from "../../../state/project";
import { count } from "../../../text";
import { scoring, useResults } from "../view";
import { CorrectDialog } from "./CorrectDialog";
import { ReplyCard } from "./ReplyCard";

export async function sendToReview(reasons: [ItemId, string][]): Promise<void> {
  if ((await write(() => backend.sendToReview(reasons))) === null)
    notify(`Sent ${count(reasons.length, "item")} to review, with the reason.`);
}

async function takeModelsAnswer(item: ItemId, { name, answer }: Suspect): Promise<void> {
  if ((await write(() => backend.takeModelsAnswer(scoring.get().reader, item))) === null)
    notify(
      `The key of ${name} is now “${answer.map(([, text]) => text).join("”, “")}”. ${UNDO_KEYS} takes it back.`,
    );
}

async function keepKey(item: ItemId, { name }: Suspect): Promise<void> {
  if ((await write(() => backend.keepKey(item))) === null)
    notify(`${name} keeps its key, and will not be listed again. ${UNDO_KEYS} takes that back.`);
}

type Props = { run: RunId; row: number; doubt?: Doubt; onSent?: () => void };

/** A question as it was asked, with its clip and every run's reply. */
export function AskedQuestion({ run, row, doubt, onSent }: Props): ReactNode {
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
  if (!question || !first) return null;

  const correct = (): unknown => isCurrent && dialog.set(<CorrectDialog question={question} reply={first} />);
  // A key is decided only while its question shows.
  const suspect = doubt?.suspect;
  const settle = (how: typeof keepKey) => (): unknown =>
    isCurrent && suspect?.item && how(suspect.item, suspect);
  const canSettle = suspect !== undefined && id !== null;
  return (
    <Decision
      title={question.id}
      detail={question.category}
      open={id !== null && (() => item && item.id === id && isCurrent && openItem(item))}
      actions={{
        accept: canSettle &&
          suspect.answer.length > 0 && { label: "Take the models' answer", run: settle(takeModelsAnswer) },
        reject: canSettle && { label: "Keep our key", run: settle(keepKey) },
        edit: !first.is_human && { label: "Correct the reading…", run: correct },
        review: (id !== null || wanted !== null) && { run: () => wanted !== null && send(wanted) },
      }}
      tools={id === null && <Button command={projectCommands.importBenchmark}>Import the benchmark…</Button>}
    >
      <BesidePicture source={item ? item.source : null} evidence={item ? item.evidence : null}>
        <div className="pane-body stack decide-body" key={`${first.run} ${first.row}`}>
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
          <Question question={{ ...question, options: first.options }} />
          {question.replies.map((reply) => (
            <ReplyCard key={`${reply.run} ${reply.row}`} question={question} reply={reply} />
          ))}
        </div>
      </BesidePicture>
    </Decision>
  );
}
