import "./item.css";

import { Check, Minus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { Comparison as Compared, ShownQuestion } from "../backend";
import { letter } from "../text";

type Props = { comparison: Compared; beforeTitle?: string; afterTitle?: ReactNode; instead?: ReactNode };

/** An item beside what would become of it. `instead` takes the place of an empty "after". */
export function Comparison({
  comparison: { before, after },
  beforeTitle = "Now",
  afterTitle = "After",
  instead,
}: Props): ReactNode {
  return (
    <div className="comparison">
      <section className="before">
        <h3 className="label">{beforeTitle}</h3>
        <Question question={before} side="before" />
      </section>
      <section className="after">
        <h3 className="label">{afterTitle}</h3>
        {instead ??
          after.map((question) => <Question key={question.stem} question={question} side="after" />)}
      </section>
    </div>
  );
}

export function Question({
  question,
  side,
}: {
  question: ShownQuestion;
  side: "before" | "after";
}): ReactNode {
  const [Mark, meaning] = side === "before" ? [Minus, "Goes"] : [Plus, "New"];
  return (
    <div className="question">
      <p className="question-stem selectable" dir="auto">
        {question.stem}
        {question.multi_select && <span className="faint small"> Several right answers</span>}
      </p>
      <ol>
        {question.options.map(({ text, key, differs, subclasses, definition }, at) => (
          <li
            key={letter(at)}
            className="shown-option"
            data-key={key || undefined}
            data-differs={differs || undefined}
            title={definition}
          >
            <span className="shown-letter">
              {letter(at)}
              {key && <Check role="img" aria-label="The answer" />}
            </span>
            <span className="shown-text" dir="auto">
              {text}
            </span>
            <span className="shown-subclasses">
              {subclasses.map(([name, ofKey]) => (
                <span key={name} className="subclass-tag" data-foreign={!ofKey || undefined}>
                  {name}
                </span>
              ))}
            </span>
            <span className="shown-mark">{differs && <Mark role="img" aria-label={meaning} />}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
