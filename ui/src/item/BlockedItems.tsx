import "./blocked.css";

import type { ReactNode } from "react";
import { asFailure, type Blocked, type BlockGroup } from "../backend";
import { Button, Dialog, dialog } from "../components";
import { OutsideFolders } from "../source/OutsideFolders";
import { notifyFailure } from "../state/notices";
import { count } from "../text";
import { goToRemedy, REMEDIES, showInEditor } from "./remedies";
import { SeverityIcon } from "./SeverityIcon";

/** Grouped by what blocks them. A group leads to where it is mended, and an item to its editor. */
export function BlockedItems({ blocked }: { blocked: Blocked }): ReactNode {
  return (
    <ul className="blocked-groups" aria-label="Blocked items">
      {blocked.groups.map((group) => (
        <Group key={group.code} group={group} />
      ))}
    </ul>
  );
}

function Group({ group }: { group: BlockGroup }): ReactNode {
  const { code, title, remedy, items, first } = group;
  return (
    <li data-code={code}>
      <div className="row">
        <SeverityIcon severity="error" />
        <strong className="grow">{title}</strong>
        <Button onPress={() => goToRemedy(group, first[0])}>{REMEDIES[remedy]}</Button>
      </div>
      <p className="soft selectable">{first[0]?.message}</p>
      <details>
        <summary className="soft">{count(items, "item")}</summary>
        {first.map((item) => (
          <button type="button" key={item.id} title={item.message} onClick={() => showInEditor(item)}>
            <bdi>{item.stem || "No question yet"}</bdi>
          </button>
        ))}
        {items > first.length && <p className="faint">And {count(items - first.length, "more item")}.</p>}
      </details>
    </li>
  );
}

/** As `notifyFailure`, but what only the person can put right gets a dialog that leads there. */
export function showWhatStopped(error: unknown): void {
  const { kind, blocked } = asFailure(error);
  if (blocked) {
    dialog.set(
      <Dialog title={`Nothing was written: ${count(blocked.items, "item")} blocked`}>
        <BlockedItems blocked={blocked} />
      </Dialog>,
    );
  } else if (kind === "media_outside") {
    dialog.set(<OutsideFolders />);
  } else {
    notifyFailure(error);
  }
}
