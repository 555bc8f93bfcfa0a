import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { ExportPreview, IfBlocked } from "../../backend";
import { Button, Checkbox, closeDialog } from "../../components";
import { BlockedItems } from "../../item/BlockedItems";
import { SeverityIcon } from "../../item/SeverityIcon";
import { goTo } from "../../state/place";
import { count, percent } from "../../text";
import { Remarks } from "./Remarks";

type Props = {
  preview: ExportPreview | undefined;
  /** Shown while there is no preview. */
  progress: string | undefined;
  isStale: boolean;
  ifBlocked: IfBlocked;
  onIfBlocked: (ifBlocked: IfBlocked) => void;
};

/** What would go out, what stops it, and what is amiss with it. */
export function ExportCheck({ preview, progress, isStale, ifBlocked, onIfBlocked }: Props): ReactNode {
  const blocked = preview?.blocked.items ?? 0;
  const way = (chosen: IfBlocked, text: string): ReactNode => (
    <Checkbox checked={ifBlocked === chosen} onChange={(on) => onIfBlocked(on ? chosen : "stop")}>
      {text}
    </Checkbox>
  );
  return (
    <section className="export-check stack" aria-label="Before you export" aria-busy={isStale}>
      <div>
        <output className="export-count">
          {preview ? <Count preview={preview} /> : (progress ?? "Checking the items…")}
        </output>
        {preview?.blind && <BlindScore figures={preview.blind} />}
      </div>
      {preview && <Findings preview={preview} />}
      {(blocked > 0 || ifBlocked !== "stop") && (
        <fieldset className="export-ways">
          <legend className="label">Mend or waive what is blocked, or else</legend>
          {way("ready_only", "Export only the items that are ready")}
          {way("as_is", "Export them as they are; the card will say so")}
        </fieldset>
      )}
    </section>
  );
}

function Count({
  preview: { items, questions, blocked, is_stopped },
}: {
  preview: ExportPreview;
}): ReactNode {
  if (is_stopped) {
    return <>{count(blocked.items, "item")} blocked</>;
  }
  return (
    <>
      {count(items, "item")}
      {questions !== items && <span className="soft">, as {count(questions, "question")}</span>}
    </>
  );
}

function BlindScore({ figures }: { figures: NonNullable<ExportPreview["blind"]> }): ReactNode {
  const { items, blind, chance, guessers } = figures;
  const leaks = guessers.some(({ leaks }) => leaks);
  return (
    <p className={`export-blind small ${leaks ? "leaks" : "soft"}`}>
      On the {count(items, "item")} that can go, a guesser scores {percent(blind)}% without the media; chance
      is {percent(chance)}%.
      {leaks && " That is more than luck: choose the subset on which guessing is at chance."}
    </p>
  );
}

function Findings({ preview }: { preview: ExportPreview }): ReactNode {
  const { items, blocked, warnings } = preview;
  const faults = preview.faults.filter(({ severity }) => severity !== "error");
  const mend = (): void => {
    closeDialog();
    goTo("refine");
  };
  return (
    <div className="export-findings stack">
      {blocked.items > 0 && <BlockedItems blocked={blocked} />}
      <Remarks label="Warnings" lines={warnings} />
      {faults.length > 0 && (
        <div>
          <div className="row">
            <h3 className="label grow">Open faults</h3>
            <Button look="quiet" onPress={mend}>
              Mend them in Refine
            </Button>
          </div>
          <ul className="export-faults">
            {faults.map(({ rule, title, severity, items }) => (
              <li className="row" key={rule}>
                <SeverityIcon severity={severity} />
                <span className="grow one-line">{title}</span>
                <span className="soft">{items.toLocaleString("en")}</span>
              </li>
            ))}
          </ul>
        </div>
      )}
      {items + blocked.items === 0 && (
        <p className="soft">Nothing to export. Widen the choice, or finish some items.</p>
      )}
      {items > 0 && blocked.items + faults.length + warnings.length === 0 && (
        <p className="row soft">
          <CircleCheck aria-hidden /> Every item is ready, and the format holds everything.
        </p>
      )}
    </div>
  );
}
