import type { ReactNode } from "react";
import { ListBox, ListBoxItem } from "react-aria-components";
import { type Choice, STRATEGIES, type Strategy } from "../../backend";
import { closeDialog, Dialog, dialog } from "../../components";
import type { Editor } from "./useEditing";

/** Asks how a distractor is wrong. */
export function chooseStrategy({ id, text, strategy }: Choice, apply: Editor["apply"]): void {
  const choose = (key: unknown): void => {
    closeDialog();
    const strategy = key === "none" ? null : (key as Strategy);
    apply((item) => ({
      ...item,
      options: item.options.map((option) => (option.id === id ? { ...option, strategy } : option)),
    }));
  };
  dialog.set(
    <Dialog title={text === "" ? "How is this option wrong?" : `How is “${text}” wrong?`}>
      <ListBox aria-label="Strategy" autoFocus="first" shouldFocusOnHover onAction={choose}>
        {STRATEGIES.map((guide) => (
          <ListBoxItem
            key={guide.strategy}
            id={guide.strategy}
            textValue={guide.title}
            className="menu-item strategy-choice"
          >
            <b>
              {guide.title} {guide.strategy === strategy && <span className="faint small">(chosen)</span>}
            </b>
            <span className="soft">{guide.explanation}</span>
          </ListBoxItem>
        ))}
        <ListBoxItem id="none" className="menu-item">
          No strategy
        </ListBoxItem>
      </ListBox>
    </Dialog>,
  );
}

export function StrategyNote({ option, apply }: { option: Choice; apply: Editor["apply"] }): ReactNode {
  const guide = STRATEGIES.find(({ strategy }) => strategy === option.strategy);
  if (!guide || option.key) return null;
  return (
    <button
      type="button"
      className="strategy-note small faint one-line"
      tabIndex={-1}
      title={guide.explanation}
      onClick={() => chooseStrategy(option, apply)}
    >
      <span className="soft">{guide.title}.</span> {guide.explanation}
    </button>
  );
}
