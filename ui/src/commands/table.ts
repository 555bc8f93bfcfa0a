/** The one table of commands, which feeds the keys, the palette, the tooltips and the key sheet. */

export type CommandSpec = {
  title: string;
  /** Chords as "Ctrl+Alt+Shift+Key", modifiers in that order: "N", "Ctrl+G", "Shift+ArrowLeft", "?", "Space". */
  keys?: string[];
  /** Chords that also work while a text field has the focus. */
  chords?: string[];
  /** How the key sheet writes the keys, where listing them all would be noise. */
  shownAs?: string;
  /** Runs again and again while the key is held. */
  repeats?: boolean;
  /** Makes sense only from its keys, so the palette leaves it out. */
  keysOnly?: boolean;
};

export type Command = CommandSpec & { group: string };

export const commandTable: Command[] = [];

/** Adds a feature's commands to the table. `useCommands` says what they do. */
export function defineCommands<Name extends string>(
  group: string,
  specs: Record<Name, CommandSpec>,
): Record<Name, Command> {
  const entries = Object.entries<CommandSpec>(specs).map(
    ([name, spec]) => [name, { ...spec, group }] as const,
  );
  commandTable.push(...entries.map(([, command]) => command));
  return Object.fromEntries(entries) as Record<Name, Command>;
}

export function keysOf(command: Command): string[] {
  return command.shownAs ? [command.shownAs] : [...(command.keys ?? []), ...(command.chords ?? [])];
}
