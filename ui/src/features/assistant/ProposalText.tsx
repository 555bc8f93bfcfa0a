import { Check } from "lucide-react";
import type { ReactNode } from "react";
import type { Proposal } from "../../backend";
import { DraftedNote } from "../../item/DraftedNote";
import { SeverityIcon } from "../../item/SeverityIcon";
import { strategyTitle } from "../../item/strategy";
import { letter } from "../../text";

export function ProposalText({ item, findings, replaces }: Proposal): ReactNode {
  return (
    <div className="pane-body stack entry proposal">
      <div>
        <p className="entry-message selectable" dir="auto">
          {item.stem}
        </p>
        {item.multi_select && <p className="soft">Several right answers</p>}
      </div>
      <ol className="question">
        {item.options.map(({ id, text, key, strategy }, at) => (
          <li key={id} className="shown-option" data-key={key || undefined}>
            <span className="shown-letter">
              {letter(at)}
              {key && <Check role="img" aria-label="Right" />}
            </span>
            <span className="shown-text selectable" dir="auto">
              {text}
              <span className="small faint strategy-name">{strategyTitle(strategy)}</span>
            </span>
          </li>
        ))}
      </ol>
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
