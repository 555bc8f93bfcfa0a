import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ChoiceId, RatingStep, ReviewSheet, Stage } from "../../../backend";
import { useCommands } from "../../../commands";
import { Button, Keys } from "../../../components";
import { blindCommands } from "../commands";
import { STAGES } from "../queries";
import type { Footage } from "../talk/footage";
import { useIsInView } from "./Evidence";

type Props = {
  sheet: ReviewSheet;
  stage: Stage;
  footage: Footage | null;
  rate: (step: RatingStep) => unknown;
};

/** The choice carries over from stage to stage, so keeping it is one key. */
export function BlindAnswer({ sheet, stage, footage, rate }: Props): ReactNode {
  const isInView = useIsInView(sheet, footage);
  const [chosen, setChosen] = useState<ChoiceId[]>(sheet.answers.at(-1)?.[0].chosen ?? []);
  const choose = (id: ChoiceId | undefined): void => {
    if (id === undefined) return;
    if (!sheet.multi_select) setChosen([id]);
    else setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  };
  useCommands(blindCommands, {
    choose: (key) => choose(sheet.options[Number(key) - 1]?.[0]),
    unsure:
      isInView &&
      (() => {
        setChosen([]);
        rate({ answer: [stage, []] });
      }),
    answer: isInView && chosen.length > 0 && (() => rate({ answer: [stage, chosen] })),
  });
  const now = sheet.stages.indexOf(stage);
  return (
    <>
      <div className="pane-body stack review-body">
        <ol className="review-stages" aria-label="Stages">
          {sheet.stages.map((name, at) => (
            <li key={name} aria-current={at === now ? "step" : undefined}>
              {at < now && <Check />}
              {STAGES[name]}
            </li>
          ))}
        </ol>
        {sheet.is_sound_withheld && (
          <p className="small soft">There is no sound, since nobody has said yet who speaks in it.</p>
        )}
        <Stem sheet={sheet} />
        <div className="review-options">
          {sheet.options.map(([id, text], at) => (
            <button key={id} type="button" aria-pressed={chosen.includes(id)} onClick={() => choose(id)}>
              <kbd>{at + 1}</kbd>
              <bdi className="grow">{text}</bdi>
              {chosen.includes(id) && <Check />}
            </button>
          ))}
        </div>
      </div>
      <div className="row review-actions">
        <Button look="quiet" command={blindCommands.unsure} isDisabled={!isInView}>
          I can't tell <Keys command={blindCommands.unsure} />
        </Button>
        <span className="grow" />
        <Button look="primary" command={blindCommands.answer} isDisabled={!isInView || chosen.length === 0}>
          Answer <kbd>Enter</kbd>
        </Button>
      </div>
    </>
  );
}

function Stem({ sheet }: { sheet: ReviewSheet }): ReactNode {
  return (
    <div>
      <p className="label">
        {[sheet.category, sheet.multi_select ? "Choose all that apply" : "Choose one"]
          .filter(Boolean)
          .join(" · ")}
      </p>
      <h2 className="review-stem selectable" dir="auto">
        {sheet.stem}
      </h2>
    </div>
  );
}
