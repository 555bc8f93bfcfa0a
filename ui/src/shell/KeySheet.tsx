import type { ReactNode } from "react";
import { commandTable, keysOf } from "../commands/table";
import { Dialog, Keys } from "../components";

export function KeySheet(): ReactNode {
  const commands = commandTable.filter((command) => keysOf(command).length > 0);
  const groups = [...new Set(commands.map(({ group }) => group))];
  return (
    <Dialog title="Keys" wide>
      <p className="soft">Single keys rest while you type; chords keep working. Esc leaves a text field.</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: with the focus here, the arrow keys scroll. */}
      <div className="key-sheet" tabIndex={0} ref={(sheet) => sheet?.focus({ preventScroll: true })}>
        {groups.map((group) => (
          <section key={group}>
            <h3>{group}</h3>
            {commands
              .filter((command) => command.group === group)
              .map((command) => (
                <div className="row" key={command.title}>
                  <span className="grow soft">{command.title}</span>
                  <Keys command={command} all />
                </div>
              ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
