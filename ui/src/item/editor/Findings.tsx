import type { ReactNode } from "react";
import { backend, type ItemId, type LiveFinding } from "../../backend";
import { useCommands } from "../../commands";
import { Button, dialog } from "../../components";
import { write } from "../../state/project";
import { itemCommands } from "../commands";
import { SeverityIcon } from "../SeverityIcon";
import { WaiveDialog } from "../WaiveDialog";
import { Waived } from "./Waived";

type Props = { item: ItemId; findings: LiveFinding[]; children?: ReactNode };

/** What the checks say of the item as it stands on screen, after any other rows. */
export function Findings({ item, findings, children }: Props): ReactNode {
  const fix = ({ rule }: LiveFinding): unknown => write(() => backend.acceptFix(rule, item));
  const waive = ({ rule, title }: LiveFinding): void =>
    dialog.set(<WaiveDialog item={item} rule={rule} title={title} />);
  const open = findings.filter(({ waived }) => waived === null);
  const fixable = open.find(({ fix }) => fix !== null);
  const waivable = open.find(({ waivable }) => waivable);
  useCommands(itemCommands, {
    fix: fixable && (() => fix(fixable)),
    waive: waivable && (() => waive(waivable)),
  });

  return (
    <ul className="findings" aria-label="Checks" aria-live="polite">
      {children}
      {findings.map((finding) => (
        <li
          key={finding.rule}
          className="finding"
          data-rule={finding.rule}
          data-waived={finding.waived !== null || undefined}
        >
          <SeverityIcon severity={finding.waived === null ? finding.severity : "info"} />
          {finding.waived === null ? (
            <div className="grow">
              <p>
                {finding.message} <span className="soft">{finding.why}</span>
              </p>
              <div className="row finding-actions">
                {finding.fix !== null && (
                  <Button
                    command={finding === fixable ? itemCommands.fix : undefined}
                    onPress={() => fix(finding)}
                    excludeFromTabOrder={finding === fixable}
                  >
                    <span className="one-line">{finding.fix}</span>
                  </Button>
                )}
                {finding.waivable && (
                  <Button
                    look="quiet"
                    command={finding === waivable ? itemCommands.waive : undefined}
                    onPress={() => waive(finding)}
                    excludeFromTabOrder={finding === waivable}
                  >
                    Waive…
                  </Button>
                )}
              </div>
            </div>
          ) : (
            <Waived item={item} rule={finding.rule} title={finding.title} reason={finding.waived} />
          )}
        </li>
      ))}
    </ul>
  );
}
