import type { ReactNode } from "react";
import type { Item, LiveBlock } from "../../backend";
import { Button, dialog } from "../../components";
import { goToRemedy, REMEDIES } from "../remedies";
import { SeverityIcon } from "../SeverityIcon";
import { WaiveDialog } from "../WaiveDialog";
import { Waived } from "./Waived";

const ONLY_WAITING = ["not-accepted", "held-back"];

/** Rows of the editor's findings: what keeps the item from going out, other than a check. */
export function Blocks({ item, blocks }: { item: Item; blocks: LiveBlock[] }): ReactNode {
  return blocks.map((block) => {
    const { code, title, message, remedy, waivable, waived } = block;
    const waive = (): void => dialog.set(<WaiveDialog item={item.id} rule={code} title={title} />);
    return (
      <li key={code} className="finding" data-rule={code} data-waived={waived !== null || undefined}>
        <SeverityIcon severity={waived === null && !ONLY_WAITING.includes(code) ? "error" : "info"} />
        {waived === null ? (
          <div className="grow">
            <p>{message}</p>
            <div className="row finding-actions">
              {remedy !== "editor" && <Button onPress={() => goToRemedy(block)}>{REMEDIES[remedy]}</Button>}
              {waivable && (
                <Button look="quiet" onPress={waive}>
                  Waive…
                </Button>
              )}
            </div>
          </div>
        ) : (
          <Waived item={item.id} rule={code} title={title} reason={waived} />
        )}
      </li>
    );
  });
}
