import "./decide.css";

import { createContext, type ReactNode } from "react";
import { useCommands } from "../commands";
import { Split } from "../components";
import type { Store } from "../state/store";
import { decideCommands } from "./commands";
import type { Cursor } from "./cursor";

type Props = {
  /** Absent while the place must stay as it is. */
  cursor: Cursor | undefined;
  turnGroup?: (by: number) => void;
  side?: { label: string; width: Store<number>; content: ReactNode };
  /** Usually a `Decision`. */
  children: ReactNode;
};

export const CursorContext = createContext<Cursor | undefined>(undefined);

/** The one screen for working through a list: it has the keys that move, and what is listed beside what is in hand. */
export function DecideScreen({ cursor, turnGroup, side, children }: Props): ReactNode {
  useCommands(decideCommands, {
    next: cursor && (() => cursor.step(1)),
    previous: cursor && (() => cursor.step(-1)),
    nextGroup: turnGroup && (() => turnGroup(1)),
    previousGroup: turnGroup && (() => turnGroup(-1)),
  });
  const inHand = <CursorContext value={cursor}>{children}</CursorContext>;
  if (!side) return inHand;
  return (
    <Split
      label={side.label}
      width={side.width}
      at="start"
      side={<div className="pane side">{side.content}</div>}
    >
      {inHand}
    </Split>
  );
}
