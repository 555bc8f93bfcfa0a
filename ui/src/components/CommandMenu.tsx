import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { Menu, MenuItem, MenuSection, MenuTrigger, Popover } from "react-aria-components";
import type { Command } from "../commands";
import { availableCommands, runAfterClosing } from "../commands/dispatch";
import { Button } from "./Button";
import { Keys } from "./Keys";

/** A "…" button that opens groups of commands. */
export function CommandMenu({ label, groups }: { label: string; groups: Command[][] }): ReactNode {
  return (
    <MenuTrigger>
      <Button icon={Ellipsis} label={label} />
      <Popover className="popover" placement="bottom end" offset={4}>
        <Menu>
          {groups.map((commands) => (
            <CommandSection key={commands[0]?.title} commands={commands} />
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}

export function CommandSection({ commands }: { commands: Command[] }): ReactNode {
  const available = availableCommands();
  return (
    <MenuSection className="menu-section">
      {commands.map((command) => (
        <MenuItem
          key={command.title}
          className="menu-item"
          textValue={command.title}
          isDisabled={!available.includes(command)}
          onAction={() => runAfterClosing(command)}
        >
          <span className="grow">{command.title}</span>
          <Keys command={command} />
        </MenuItem>
      ))}
    </MenuSection>
  );
}
