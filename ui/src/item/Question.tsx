import "./item.css";

import { Check, Minus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { OptionView } from "../backend";
import { letter } from "../text";

type Option = Pick<OptionView, "text" | "key"> &
  Partial<OptionView> & {
    /** In place of the letter of its position. */
    letter?: string;
    note?: ReactNode;
  };

type Props = {
  question: { stem: string; multi_select: boolean; options: Option[] };
  /** In a comparison, which says whether an option that differs goes or is new. */
  side?: "before" | "after";
  isStemChanged?: boolean;
  /** For raters, who choose and refer to options by number. */
  isNumbered?: boolean;
};

/** The one view of a question with its key, wherever it is read and not edited. */
export function Question({ question, side, isStemChanged = false, isNumbered = false }: Props): ReactNode {
  const [Mark, meaning] = side === "before" ? [Minus, "Goes"] : [Plus, "New"];
  return (
    <div className="question" data-side={side}>
      <p className="question-stem selectable" dir="auto">
        {isStemChanged ? <mark>{question.stem}</mark> : question.stem}
      </p>
      {question.multi_select && <p className="faint small">Several right answers</p>}
      <ol className="question-options">
        {question.options.map((option, at) => (
          <li
            key={letter(at)}
            className="shown-option"
            data-key={option.key || undefined}
            data-differs={option.differs || undefined}
            title={option.definition}
          >
            <span className="shown-letter">
              {isNumbered ? at + 1 : (option.letter ?? letter(at))}
              {option.key && <Check role="img" aria-label="The answer" />}
            </span>
            <span className="shown-text selectable" dir="auto">
              {option.text}
            </span>
            <span className="shown-notes small faint">
              {option.note}
              {option.subclasses?.map(([name, ofKey]) => (
                <span key={name} className="subclass-tag" data-foreign={!ofKey || undefined}>
                  {name}
                </span>
              ))}
            </span>
            {side && (
              <span className="shown-mark">{option.differs && <Mark role="img" aria-label={meaning} />}</span>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}
