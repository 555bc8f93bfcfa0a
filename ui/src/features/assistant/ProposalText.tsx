import { Check } from "lucide-react";
import type { ReactNode } from "react";
import type { Proposal } from "../../backend";
import { DraftedNote } from "../../item/DraftedNote";
import { Question } from "../../item/Question";
import { SeverityIcon } from "../../item/SeverityIcon";
import { strategyTitle } from "../../item/strategy";

export function ProposalText({ item, findings, replaces }: Proposal): ReactNode {
  const options = item.options.map((option) => ({
    ...option,
    note: option.strategy && <span>{strategyTitle(option.strategy)}</span>,
  }));
  return (
    <div className="pane-body stack decide-body proposal">
      <Question question={{ ...item, options }} />
      <ul className="stack proposal-findings" aria-label="Checks">
        {findings.map(({ rule, title, severity, message }) => (
          <li key={rule} className="row">
            <SeverityIcon severity={severity} />
            <p className="selectable">
              {title}. <span className="soft">{message}</span>
            </p>
          </li>
        ))}
        {findings.length === 0 && (
          <li className="row soft">
            <Check /> The checks find no fault. Whether the answer is right is for you to see.
          </li>
        )}
      </ul>
      <Quoted label="From the narration" text={item.narration} />
      <Quoted label="In place of this rejected item" text={replaces} />
      <DraftedNote by={item.drafted_by} />
    </div>
  );
}

function Quoted({ label, text }: { label: string; text: string | null }): ReactNode {
  if (!text) return null;
  return (
    <div className="field">
      <span className="label">{label}</span>
      <blockquote className="quotation selectable" dir="auto">
        {text}
      </blockquote>
    </div>
  );
}
