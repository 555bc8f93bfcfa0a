import type { ReactNode } from "react";
import { ToggleButton, ToggleButtonGroup } from "react-aria-components";

type Props<T extends string> = {
  label: string;
  options: readonly (readonly [value: T, text: string])[];
  chosen: readonly T[];
  onChange: (chosen: T[]) => void;
  /** "one" keeps exactly one chosen; "optional" allows none. */
  allows?: "one" | "optional" | "several";
};

/** A few choices, all in view. */
export function Segmented<T extends string>({
  label,
  options,
  chosen,
  onChange,
  allows = "one",
}: Props<T>): ReactNode {
  return (
    <ToggleButtonGroup
      className="segmented"
      data-own-arrows
      aria-label={label}
      selectionMode={allows === "several" ? "multiple" : "single"}
      disallowEmptySelection={allows === "one"}
      selectedKeys={chosen}
      onSelectionChange={(keys) => onChange([...keys] as T[])}
    >
      {options.map(([value, text]) => (
        <ToggleButton key={value} id={value}>
          {text}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
