import type { ReactNode } from "react";
import { backend, type QuestionReplies, type ReplyView } from "../../../backend";
import { Button, Checkbox, FormDialog, finishDialog, useDialogState } from "../../../components";
import { useDialogKeys } from "../../../components/dialogKeys";
import { write } from "../../../state/project";
import { ReplyText } from "./ReplyText";

export function CorrectDialog({
  question,
  reply,
}: {
  question: QuestionReplies;
  reply: ReplyView;
}): ReactNode {
  const [letters, setLetters] = useDialogState(
    ["correct", reply.run, reply.row],
    reply.options.filter(({ picked }) => picked).map(({ letter }) => letter),
  );
  const toggle = (letter: string): void =>
    setLetters(
      letters.includes(letter)
        ? letters.filter((other) => other !== letter)
        : [...(question.multi_select ? letters : []), letter],
    );
  const correct = (letters: string | null): Promise<null> =>
    backend.correctReading(reply.run, reply.row, letters);
  useDialogKeys(Object.fromEntries(reply.options.map(({ letter }) => [letter, () => toggle(letter)])));
  return (
    <FormDialog
      title={`What does ${reply.run_name} answer?`}
      verb={letters.length > 0 ? `It answers ${letters.toSorted().join(", ")}` : "It gives no answer"}
      focus="verb"
      save={() => correct(letters.join())}
    >
      <ReplyText reply={reply} />
      <div className="field">
        {reply.options.map(({ letter, text }) => (
          <Checkbox key={letter} checked={letters.includes(letter)} onChange={() => toggle(letter)}>
            <bdi>
              {letter}. {text}
            </bdi>
          </Checkbox>
        ))}
      </div>
      <div className="row">
        <p className="grow faint small">A letter's key ticks it. A correction stands under every reader.</p>
        {reply.is_corrected && (
          <Button onPress={() => write(() => correct(null).then(finishDialog))}>
            Leave it to the reader
          </Button>
        )}
      </div>
    </FormDialog>
  );
}
