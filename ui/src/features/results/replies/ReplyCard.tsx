import { Check, Pencil, X } from "lucide-react";
import type { ReactNode } from "react";
import type { QuestionReplies, ReplyView } from "../../../backend";
import { Badge, Button, dialog } from "../../../components";
import { decideCommands } from "../../../decide";
import { CorrectDialog } from "./CorrectDialog";
import { ReplyText } from "./ReplyText";

export function ReplyCard({ question, reply }: { question: QuestionReplies; reply: ReplyView }): ReactNode {
  const { run_name, read, correct, is_corrected, is_human, consistent, adherent, options, readings } = reply;
  const [first] = question.replies;
  const hasOwnOptions =
    options.map(({ text }) => text).join("\n") !== first?.options.map(({ text }) => text).join("\n");
  return (
    <section className="reply-card" aria-label={run_name}>
      <div className="row reply-head">
        <h3 className="one-line" dir="auto">
          {run_name}
        </h3>
        {reply.lost ? (
          <Badge>{reply.lost}</Badge>
        ) : (
          <Badge tone={correct ? "good" : "bad"} icon={correct ? Check : X}>
            <bdi className="one-line">{read ?? "Unparsed"}</bdi>
          </Badge>
        )}
        {is_corrected && <Badge tone="accent">Corrected</Badge>}
        {consistent === false && <Badge>Inconsistent</Badge>}
        {adherent === false && <Badge>Not adherent</Badge>}
        {!is_human && (
          <Button
            icon={Pencil}
            label={`Correct the reading of ${run_name}`}
            command={reply === first ? decideCommands.edit : undefined}
            onPress={() => dialog.set(<CorrectDialog question={question} reply={reply} />)}
          />
        )}
      </div>
      {hasOwnOptions && (
        <p className="faint small" dir="auto">
          Asked with{" "}
          {options.map(({ letter, text, key }) => `${letter}. ${text}${key ? " (key)" : ""}`).join(" · ")}
        </p>
      )}
      <ReplyText reply={reply} />
      {!is_human && readings[0]?.[1] !== readings[1]?.[1] && (
        <p className="faint small">
          {readings.map(([reader, read]) => `${reader}: ${read ?? "unparsed"}`).join(" · ")}
        </p>
      )}
    </section>
  );
}
