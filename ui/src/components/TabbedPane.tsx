import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { type Command, defineCommands, useCommands } from "../commands";
import { type Store, useStore } from "../state/store";
import { Badge } from "./Badge";
import { Button } from "./Button";

export type Tab<Name> = {
  name: Name;
  title: string;
  icon: LucideIcon;
  View: () => ReactNode;
  waiting?: number;
};

type Props<Name extends string> = {
  label: string;
  tabs: readonly Tab<Name>[];
  current: Store<Name>;
  commands: Record<NoInfer<Name>, Command>;
  /** The buttons at the end of the bar. */
  children?: ReactNode;
  /** Between the bar and every view. */
  banner?: ReactNode;
};

const tabCommands = defineCommands("Window", {
  next: { title: "Next tab", chords: ["Ctrl+PageDown"] },
  previous: { title: "Previous tab", chords: ["Ctrl+PageUp"] },
});

/** The keys move the selection, not the focus, so a row that was clicked would keep a ring that means nothing. */
function dropRowFocus(): void {
  document.querySelector<HTMLElement>(".side-row:focus, .plot-cell:focus")?.blur();
}

/** A workspace with several views. */
export function TabbedPane<Name extends string>({
  label,
  tabs,
  current,
  commands,
  children,
  banner,
}: Props<Name>): ReactNode {
  const shown = useStore(current);
  const at = Math.max(
    0,
    tabs.findIndex(({ name }) => name === shown),
  );
  const View = tabs[at]?.View;
  const turn = (by: number) => () => current.set(tabs.at((at + by) % tabs.length)?.name ?? shown);
  useCommands<string>(commands, Object.fromEntries(tabs.map(({ name }) => [name, () => current.set(name)])));
  useCommands(tabCommands, { next: turn(1), previous: turn(-1) });
  return (
    <div className="pane" onPointerUp={dropRowFocus}>
      <div className="pane-bar tab-bar">
        <nav className="row grow" aria-label={label}>
          {tabs.map(({ name, title, icon, waiting }) => (
            <Button
              key={name}
              look="quiet"
              icon={icon}
              command={commands[name]}
              aria-current={name === shown ? "page" : undefined}
            >
              {title}
              {!!waiting && <Badge tone="accent">{waiting.toLocaleString("en")}</Badge>}
            </Button>
          ))}
        </nav>
        {children}
      </div>
      {banner}
      {View && <View />}
    </div>
  );
}
