import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import {
  Select as AriaSelect,
  Label,
  ListBox,
  ListBoxItem,
  Popover,
  SelectValue,
} from "react-aria-components";
import { Button } from "./Button";

type Props<T> = {
  label: string;
  /** In a toolbar, the chosen option says enough. */
  hideLabel?: boolean;
  options: (readonly [value: T, text: string])[];
  value: T;
  onChange: (value: T) => void;
};

export function Select<T>({ label, hideLabel = false, options, value, onChange }: Props<T>): ReactNode {
  const choose = (key: unknown): void => {
    const option = options[Number(key)];
    if (option) onChange(option[0]);
  };
  return (
    <AriaSelect
      className="field select"
      aria-label={hideLabel ? label : undefined}
      placeholder={label}
      value={options.findIndex(([candidate]) => candidate === value)}
      onChange={choose}
    >
      {!hideLabel && <Label className="label">{label}</Label>}
      <Button>
        <SelectValue className="one-line" />
        <ChevronDown />
      </Button>
      <Popover className="popover" offset={4}>
        <ListBox>
          {options.map(([candidate, text], at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the list throws if a mounted item's id changes.
            <ListBoxItem className="menu-item" key={`${at} ${candidate}`} id={at}>
              {text}
            </ListBoxItem>
          ))}
        </ListBox>
      </Popover>
    </AriaSelect>
  );
}
