import { Check, Search, X } from "lucide-react";
import { type ComponentProps, memo, type ReactNode } from "react";
import {
  Button as AriaButton,
  Checkbox as AriaCheckbox,
  NumberField as AriaNumberField,
  ComboBox,
  Input,
  Label,
  ListBox,
  ListBoxItem,
  Popover,
} from "react-aria-components";
import { useStable } from "./stable";

type Text = { label: string; value: string; onChange: (value: string) => void };
type Native<Tag extends "input" | "textarea"> = Omit<ComponentProps<Tag>, "value" | "onChange">;

export function TextField({ label, value, onChange, ...rest }: Text & Native<"input">): ReactNode {
  return (
    <label className="field">
      <span className="label">{label}</span>
      <span className="input">
        <input dir="auto" value={value} onChange={(event) => onChange(event.target.value)} {...rest} />
      </span>
    </label>
  );
}

type Numeric = {
  label: string;
  value: number;
  onChange: (value: number) => void;
  least?: number;
  decimals?: number;
  autoFocus?: boolean;
};

/** Reads the decimal comma or point of the person's language. Emptied, it goes back to its value. */
export function NumberField({ label, value, onChange, least, decimals = 0, autoFocus }: Numeric): ReactNode {
  return (
    <AriaNumberField
      className="field"
      value={value}
      minValue={least}
      autoFocus={autoFocus}
      formatOptions={{ maximumFractionDigits: decimals, useGrouping: false }}
      onChange={(typed) => Number.isFinite(typed) && onChange(typed)}
    >
      <Label className="label">{label}</Label>
      <div className="input">
        <Input />
      </div>
    </AriaNumberField>
  );
}

export function SearchField({ label, value, onChange, ...rest }: Text & Native<"input">): ReactNode {
  return (
    <div className="input search">
      <Search />
      <input
        dir="auto"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
      {value !== "" && (
        <AriaButton aria-label="Clear the search" excludeFromTabOrder onPress={() => onChange("")}>
          <X />
        </AriaButton>
      )}
    </div>
  );
}

/** Prose, spell-checked, in a field that grows with it. `label` is for screen readers. */
export function GrowingText({
  label,
  value,
  onChange,
  className = "",
  ...rest
}: Text & Native<"textarea">): ReactNode {
  return (
    <div className={`input growing ${className}`} data-text={value}>
      <textarea
        dir="auto"
        rows={1}
        spellCheck
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
    </div>
  );
}

type Suggesting = Text & { suggestions: string[] };

const MOST_SUGGESTIONS = 50;

/** Free text, with the values that are in use offered while typing, or on ↓. */
export function SuggestField({ onChange, ...props }: Suggesting): ReactNode {
  return <DrawnSuggestField {...props} onChange={useStable(onChange)} />;
}

const DrawnSuggestField = memo(
  function DrawnSuggestField({ label, value, onChange, suggestions }: Suggesting): ReactNode {
    const typed = value.trim().toLowerCase();
    const others = suggestions.filter((text) => text !== value);
    const offered =
      others.length < suggestions.length
        ? others
        : others.filter((text) => text.toLowerCase().includes(typed));
    return (
      <ComboBox
        className="field grow"
        allowsCustomValue
        items={offered.slice(0, MOST_SUGGESTIONS).map((id) => ({ id }))}
        value={null}
        onChange={(chosen) => chosen !== null && onChange(String(chosen))}
        inputValue={value}
        onInputChange={onChange}
      >
        <Label className="label">{label}</Label>
        <div className="input">
          <Input dir="auto" />
        </div>
        <Popover className="popover" offset={8}>
          <ListBox<{ id: string }>>
            {({ id }) => <ListBoxItem className="menu-item">{id}</ListBoxItem>}
          </ListBox>
        </Popover>
      </ComboBox>
    );
  },
  (a, b) => a.value === b.value && a.label === b.label && a.suggestions.join() === b.suggestions.join(),
);

export function Checkbox({
  label,
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children?: ReactNode;
  /** For one that has no text beside it; Tab passes over it. */
  label?: string;
}): ReactNode {
  return (
    <AriaCheckbox
      className="checkbox"
      aria-label={label}
      excludeFromTabOrder={label !== undefined}
      isSelected={checked}
      onChange={onChange}
    >
      <span className="checkbox-box">
        <Check />
      </span>
      {children}
    </AriaCheckbox>
  );
}
