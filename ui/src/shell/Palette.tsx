import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Autocomplete, Input, Menu, MenuItem, TextField } from "react-aria-components";
import type { Command } from "../commands";
import { availableCommands, runAfterClosing } from "../commands/dispatch";
import { windowCommands } from "../commands/project";
import { commandTable } from "../commands/table";
import { Dialog, finishDialog, Keys, useDialogState } from "../components";
import { selectOnFocus } from "../components/selectOnFocus";

export function Palette(): ReactNode {
  const [commands] = useState(() => {
    const available = availableCommands();
    return commandTable.filter(
      (command) => available.includes(command) && !command.keysOnly && command !== windowCommands.palette,
    );
  });
  const [typed, setTyped] = useDialogState(["palette"], "");
  const choose = (command: Command): void => {
    finishDialog();
    runAfterClosing(command);
  };
  return (
    <Dialog title="Find a command">
      <Autocomplete filter={hasEveryWord} inputValue={typed} onInputChange={setTyped}>
        <TextField className="input" aria-label="Command" autoFocus>
          <Search />
          <Input
            role="combobox"
            aria-expanded
            placeholder="Type what you want to do"
            spellCheck={false}
            onFocus={selectOnFocus}
          />
        </TextField>
        <Menu
          className="palette-list"
          aria-label="Commands"
          renderEmptyState={() => <p className="soft">No command here has these words.</p>}
        >
          {commands.map((command) => (
            <MenuItem
              key={command.group + command.title}
              className="menu-item"
              textValue={`${command.title} ${command.group}`}
              onAction={() => choose(command)}
            >
              <span className="grow one-line">
                {command.title} <span className="faint small">{command.group}</span>
              </span>
              <Keys command={command} />
            </MenuItem>
          ))}
        </Menu>
      </Autocomplete>
    </Dialog>
  );
}

function hasEveryWord(text: string, typed: string): boolean {
  return typed
    .toLowerCase()
    .split(" ")
    .every((word) => text.toLowerCase().includes(word));
}
