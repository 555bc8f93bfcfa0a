import type { ReactNode } from "react";
import type { QueueEntry } from "../../../backend";
import { useCommands } from "../../../commands";
import { Button } from "../../../components";
import { CHOICE_KEYS, queueCommands } from "../commands";

type Props = { entry: QueueEntry; decide: (choice: string) => void };

/** For a fault that is settled by looking: few words, so that the picture has the room. */
export function Choices({ entry: { comparison, message, choices, fix }, decide }: Props): ReactNode {
  useCommands(queueCommands, {
    choose: (key) => {
      const choice = choices[CHOICE_KEYS.indexOf(key)];
      if (choice !== undefined) decide(choice);
    },
  });
  const keys = comparison.before.options.filter(({ key }) => key).map(({ text }) => text);
  return (
    <div className="pane-body stack decide-body">
      <div>
        <p className="soft selectable" dir="auto">
          {comparison.before.stem}
        </p>
        <p className="entry-message selectable" dir="auto">
          {keys.join("; ")}
        </p>
      </div>
      <p className="soft">{message}</p>
      <div className="stack choices">
        {choices.map((choice, at) => (
          <Button key={choice} onPress={() => decide(choice)}>
            <span className="grow">{choice}</span> {CHOICE_KEYS[at] && <kbd>{CHOICE_KEYS[at]}</kbd>}
          </Button>
        ))}
      </div>
      {fix && <p className="faint small">If the labels are all right, keep them: each becomes an answer.</p>}
    </div>
  );
}
