import { Bot } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { assistantCommands } from "../../assistant/commands";
import { useEndpoint } from "../../assistant/view";
import { LeavesTheMachine } from "../../assistant/Whereabouts";
import { asFailure, backend, type Distractor, type Item, MAX_OPTIONS, type Suggestions } from "../../backend";
import { useCommands } from "../../commands";
import { Button, Checkbox, Dialog, dialog, finishDialog, useDialogState } from "../../components";
import { count } from "../../text";
import { DraftedNote } from "../DraftedNote";
import { strategyTitle } from "../strategy";
import type { Editor } from "./useEditing";

/** For the item editor. It is there only for those who have set an endpoint. */
export function SuggestDistractors({ item, apply }: Pick<Editor, "item" | "apply">): ReactNode {
  const card = useEndpoint();
  const show = (): void => dialog.set(<Suggesting item={item} apply={apply} notice={card?.notice ?? null} />);
  useCommands(assistantCommands, { suggest: Boolean(card) && show });
  return card && <Button icon={Bot} command={assistantCommands.suggest} excludeFromTabOrder />;
}

function Suggesting({
  item,
  apply,
  notice,
}: {
  item: Item;
  apply: Editor["apply"];
  notice: string | null;
}): ReactNode {
  const subject = ["suggest", item.id, item.stem];
  const [suggestions, setSuggestions] = useDialogState<Suggestions | null>([...subject, "found"], null);
  const [chosen, setChosen] = useDialogState<Distractor[]>([...subject, "chosen"], []);
  const [failure, setFailure] = useState<string | null>(null);
  const room = MAX_OPTIONS - item.options.filter(({ key, text }) => key || text.trim() !== "").length;
  const isWaiting = suggestions === null && failure === null;
  useEffect(() => {
    if (!isWaiting) return;
    let wanted: boolean = true;
    const show = (answer: Suggestions | string): void => {
      if (wanted && typeof answer === "string") setFailure(answer);
      if (wanted && typeof answer !== "string") setSuggestions(answer);
      wanted = false;
    };
    backend.suggestDistractors(item).then(show, (error) => show(asFailure(error).message));
    return () => {
      if (wanted) void backend.cancelErrand();
      wanted = false;
    };
  }, [item, isWaiting, setSuggestions]);

  const add = async (): Promise<void> => {
    if (!suggestions) return;
    const { options, drafted_by } = await backend.withSuggestions(item, {
      ...suggestions,
      distractors: chosen,
    });
    apply((item) => ({ ...item, options, drafted_by }));
    finishDialog();
  };
  const askAgain = (): void => {
    setChosen([]);
    setSuggestions(null);
    setFailure(null);
  };
  const actions = (
    <>
      {chosen.length > room && <span className="soft grow">There is room for {room} more.</span>}
      <Button isDisabled={isWaiting} onPress={askAgain}>
        Ask again
      </Button>
      <Button look="primary" isDisabled={chosen.length === 0 || chosen.length > room} onPress={add}>
        Add {chosen.length > 0 && count(chosen.length, "distractor")}
      </Button>
    </>
  );
  return (
    <Dialog title="Suggested distractors" actions={actions}>
      <LeavesTheMachine notice={notice} />
      <div className="stack suggestions" aria-live="polite">
        {isWaiting && <p className="soft">Waiting for the model… Esc cancels.</p>}
        {failure !== null && <p className="selectable assistant-failure">{failure}</p>}
        {suggestions?.distractors.map((one) => (
          <Checkbox
            key={one.text}
            checked={chosen.includes(one)}
            onChange={(on) => setChosen(on ? [...chosen, one] : chosen.filter((other) => other !== one))}
          >
            <span dir="auto">
              {one.text}
              <span className="small faint strategy-name">{strategyTitle(one.strategy)}</span>
            </span>
          </Checkbox>
        ))}
      </div>
      {suggestions && <DraftedNote by={suggestions.by} />}
    </Dialog>
  );
}
