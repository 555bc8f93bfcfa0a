import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { ExportPreview } from "../../backend";
import { Button, closeDialog, TextField } from "../../components";
import { SeverityIcon } from "../../item/SeverityIcon";
import { goTo } from "../../state/place";
import { count } from "../../text";
import { Remarks } from "./Remarks";

type Props = {
  preview: ExportPreview | undefined;
  isStale: boolean;
  name: string;
  onName: (name: string) => void;
};

/** What would go out, and what is amiss with it. */
export function ExportCheck({ preview, isStale, name, onName }: Props): ReactNode {
  const mend = (): void => {
    closeDialog();
    goTo("refine");
  };
  return (
    <section className="export-check stack" aria-label="Before you export" aria-busy={isStale}>
      <output className="export-count">
        {preview === undefined ? "Checking the items…" : count(preview.items, "item")}
        {preview && preview.questions !== preview.items && (
          <span className="soft">, as {count(preview.questions, "question")}</span>
        )}
      </output>
      <div className="export-findings stack">
        {preview && <Remarks label="Warnings" lines={preview.warnings} />}
        {preview && preview.faults.length > 0 && (
          <div>
            <div className="row">
              <h3 className="label grow">Open faults</h3>
              <Button look="quiet" onPress={mend}>
                Mend them in Refine
              </Button>
            </div>
            <ul className="export-faults">
              {preview.faults.map(({ rule, title, severity, items }) => (
                <li className="row" key={rule}>
                  <SeverityIcon severity={severity} />
                  <span className="grow one-line">{title}</span>
                  <span className="soft">{items.toLocaleString("en")}</span>
                </li>
              ))}
            </ul>
          </div>
        )}
        {preview?.items === 0 && (
          <p className="soft">Nothing to export. Widen the choice, or finish some items.</p>
        )}
        {!!preview?.items && preview.faults.length + preview.warnings.length === 0 && (
          <p className="row soft">
            <CircleCheck aria-hidden /> No open faults, and the format holds everything.
          </p>
        )}
      </div>
      <TextField
        label="Name of the release"
        placeholder={preview?.usual_name}
        value={name}
        onChange={onName}
      />
      <p className="small faint">
        The questions are frozen under this name, to score model runs against. A dataset card goes with the
        files.
      </p>
    </section>
  );
}
