import { ChevronDown, ChevronUp, Clapperboard } from "lucide-react";
import { type ReactNode, use } from "react";
import { useCommands } from "../commands";
import type { Handler } from "../commands/dispatch";
import { Button, Keys } from "../components";
import { decideCommands } from "./commands";
import { CursorContext } from "./DecideScreen";

/** In the order of the buttons. The first that a screen offers is its main one. */
const LABELS = {
  accept: "Accept",
  review: "Send to review",
  edit: "Edit",
  reject: "Reject",
  waive: "Waive…",
  redraft: "Redraft…",
  settle: "Settle scores…",
  acceptAll: "Accept all…",
};

type ActionName = keyof typeof LABELS;

type Action = {
  run: Handler;
  label?: string;
  /** Of the button only. A key may be meant for a row that has not been drawn yet, so `run` must check. */
  isDisabled?: boolean;
};

type Props = {
  title: string;
  detail?: ReactNode;
  actions: Partial<Record<ActionName, Action | false>>;
  open: Handler | false;
  /** At the end of the buttons. */
  tools?: ReactNode;
  children: ReactNode;
};

/** What is in hand in a `DecideScreen`: where it is in the list, the thing itself, and what can be done with it. */
export function Decision({ title, detail, actions, open, tools, children }: Props): ReactNode {
  const cursor = use(CursorContext);
  const offered = (Object.keys(LABELS) as ActionName[]).flatMap((name) =>
    actions[name] ? [{ name, label: LABELS[name], ...actions[name] }] : [],
  );
  // Bound again here, so that they win over the keys of a player among the children.
  const moves = cursor && { next: () => cursor.step(1), previous: () => cursor.step(-1) };
  useCommands(decideCommands, {
    open,
    ...moves,
    ...Object.fromEntries(offered.map(({ name, run }) => [name, run])),
  });
  return (
    <>
      <div className="pane-bar decide-bar">
        <h2 className="one-line" dir="auto">
          {title}
        </h2>
        <span className="grow one-line soft">{detail}</span>
        <Button icon={Clapperboard} command={decideCommands.open} isDisabled={!open} />
        {cursor && (
          <span className="soft decide-place" data-testid="queue-place">
            {(cursor.at + 1).toLocaleString("en")} of {cursor.total.toLocaleString("en")}
          </span>
        )}
        <Button icon={ChevronUp} command={decideCommands.previous} />
        <Button icon={ChevronDown} command={decideCommands.next} />
      </div>
      {children}
      {(offered.length > 0 || tools) && (
        <div className="row decide-actions">
          {offered.map(({ name, label, isDisabled }, at) => (
            <Button
              key={name}
              look={at === 0 ? "primary" : "plain"}
              className={name === "acceptAll" ? "decide-all" : ""}
              command={decideCommands[name]}
              isDisabled={isDisabled}
            >
              {label} <Keys command={decideCommands[name]} />
            </Button>
          ))}
          {tools}
        </div>
      )}
    </>
  );
}
