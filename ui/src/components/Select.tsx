import { ChevronDown } from "lucide-react";
import { memo, type ReactNode } from "react";
import {
  Select as AriaSelect,
  Label,
  ListBox,
  ListBoxItem,
  Popover,
  SelectValue,
} from "react-aria-components";
import { Button } from "./Button";
import { useStable } from "./stable";

type Props<T> = {
  label: string;
  /** In a toolbar, the chosen option says enough. */
  hideLabel?: boolean;
  options: (readonly [value: T, text: string])[];
  value: T;
  onChange: (value: T) => void;
};

export function Select<T>({ options, value, onChange, ...labels }: Props<T>): ReactNode {
  const choose = useStable((key: unknown): void => {
    const option = options[Number(key)];
    if (option) onChange(option[0]);
  });
  const chosen = options.findIndex(([candidate]) => candidate === value);
  return <DrawnSelect {...labels} texts={options.map(([, text]) => text)} chosen={chosen} choose={choose} />;
}

type Drawn = Pick<Props<unknown>, "label" | "hideLabel"> & {
  texts: string[];
  chosen: number;
  choose: (key: unknown) => void;
};

const DrawnSelect = memo(
  function DrawnSelect({ label, hideLabel = false, texts, chosen, choose }: Drawn): ReactNode {
    return (
      <AriaSelect
        className="field select"
        aria-label={hideLabel ? label : undefined}
        placeholder={label}
        value={chosen}
        onChange={choose}
      >
        {!hideLabel && <Label className="label">{label}</Label>}
        <Button>
          <SelectValue className="one-line" />
          <ChevronDown />
        </Button>
        <Popover className="popover" offset={4}>
          <ListBox>
            {texts.map((text, at) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: the list throws if a mounted item's id changes.
              <ListBoxItem className="menu-item" key={`${at} ${text}`} id={at}>
                {text}
              </ListBoxItem>
            ))}
          </ListBox>
        </Popover>
      </AriaSelect>
    );
  },
  (a, b) => a.chosen === b.chosen && a.label === b.label && a.texts.join("\n") === b.texts.join("\n"),
);
