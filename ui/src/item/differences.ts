type Option = { text: string };

/** Marks the options that `other` lacks. With nothing to compare with, none is marked. */
export function markedAgainst<Own extends { options: Option[] }>(
  own: Own,
  other: { options: Option[] } | null,
): Omit<Own, "options"> & { options: (Own["options"][number] & { differs: boolean })[] } {
  const differs = ({ text }: Option): boolean =>
    other?.options.every((option) => option.text !== text) ?? false;
  return { ...own, options: own.options.map((option) => ({ ...option, differs: differs(option) })) };
}
