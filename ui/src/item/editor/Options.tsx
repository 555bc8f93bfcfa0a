import { ArrowDown, ArrowUp, Check, ListPlus, Plus, Shapes, X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { ToggleButton } from "react-aria-components";
import { backend, type Choice, type ChoiceId, MAX_OPTIONS, MIN_OPTIONS } from "../../backend";
import { useCommands } from "../../commands";
import { spelled } from "../../commands/chords";
import { Button, Checkbox } from "../../components";
import { notify } from "../../state/notices";
import { letter } from "../../text";
import { itemCommands } from "../commands";
import { emptyOption, insert, move, remove, setText, toggleKey } from "./changes";
import { OptionText } from "./OptionText";
import { chooseStrategy, StrategyNote } from "./Strategy";
import { SuggestDistractors } from "./Suggest";
import type { Editor } from "./useEditing";

export function Options({ editor: { item, type, apply } }: { editor: Editor }): ReactNode {
  const { options } = item;
  const list = useRef<HTMLOListElement>(null);
  const toFocus = useRef<ChoiceId | undefined>(undefined);
  useLayoutEffect(() => {
    if (toFocus.current)
      list.current?.querySelector<HTMLElement>(`[data-option="${toFocus.current}"] textarea`)?.focus();
    toFocus.current = undefined;
  });

  const canAdd = options.length < MAX_OPTIONS;
  const canRemove = options.length > MIN_OPTIONS;
  const focused = (): number =>
    options.findIndex(({ id }) => document.activeElement?.closest(`[data-option="${id}"]`));
  const add = (): void => {
    const option = emptyOption();
    toFocus.current = option.id;
    apply(insert(option, focused() + 1 || options.length));
  };
  const removeAt = (at: number): void => {
    const option = options[at];
    if (!option) return;
    toFocus.current = (options[at + 1] ?? options[at - 1])?.id;
    apply(remove(option.id));
  };
  const moveBy = (at: number, step: number): void => {
    const option = options[at];
    if (!option || !options[at + step]) return;
    toFocus.current = option.id;
    apply(move(option, at + step));
  };
  const toggleMultiSelect = (): void => apply((item) => ({ ...item, multi_select: !item.multi_select }));
  const askWhyWrong = (option: Choice | undefined): void => {
    if (option && !option.key) chooseStrategy(option, apply);
    else notify("Put the cursor in a wrong option first.");
  };
  const fill = async (): Promise<void> => {
    const { options, category, multi_select, refined } = await backend.fillDistractors(item);
    apply((item) => ({ ...item, options, category, multi_select, refined }));
  };

  useCommands(itemCommands, {
    fill,
    strategy: () => askWhyWrong(options[focused()]),
    addOption: canAdd && add,
    removeOption: canRemove && (() => removeAt(focused())),
    optionUp: () => moveBy(focused(), -1),
    optionDown: () => moveBy(focused(), 1),
    toggleMultiSelect,
    toggleKey: (chord) => {
      const option = options[Number(chord.at(-1)) - 1];
      if (option) apply(toggleKey(option.id));
    },
  });

  return (
    <div className="field">
      <div className="row">
        <span className="label grow one-line">{item.keys_first ? "Answer first" : "Options"}</span>
        <span className="small faint">
          Click a letter, or{" "}
          <kbd>
            {spelled("Alt+1")}…{Math.min(options.length, MAX_OPTIONS)}
          </kbd>
          , to mark it right
        </span>
      </div>
      <ol className="options" ref={list}>
        {options.map((option, at) => {
          const { id, key } = option;
          return (
            <li className="option" key={id} data-option={id}>
              <ToggleButton
                className="option-letter"
                aria-label={`Option ${letter(at)} is right`}
                isSelected={key}
                excludeFromTabOrder
                onChange={() => apply(toggleKey(id))}
              >
                {letter(at)}
                {key && <Check />}
              </ToggleButton>
              <OptionText item={item} at={at} onChange={(text) => type(setText(id, text))} />
              <span className="option-tools">
                {!key && (
                  <Button
                    icon={Shapes}
                    command={itemCommands.strategy}
                    excludeFromTabOrder
                    onPress={() => askWhyWrong(option)}
                  />
                )}
                <Button
                  icon={ArrowUp}
                  command={itemCommands.optionUp}
                  excludeFromTabOrder
                  isDisabled={at === 0}
                  onPress={() => moveBy(at, -1)}
                />
                <Button
                  icon={ArrowDown}
                  command={itemCommands.optionDown}
                  excludeFromTabOrder
                  isDisabled={at === options.length - 1}
                  onPress={() => moveBy(at, 1)}
                />
                <Button
                  icon={X}
                  command={itemCommands.removeOption}
                  excludeFromTabOrder
                  isDisabled={!canRemove}
                  onPress={() => removeAt(at)}
                />
              </span>
              <StrategyNote option={option} apply={apply} />
            </li>
          );
        })}
      </ol>
      <div className="row options-foot soft">
        <Button look="quiet" icon={Plus} command={itemCommands.addOption} isDisabled={!canAdd}>
          Add an option
        </Button>
        <Button icon={ListPlus} command={itemCommands.fill} excludeFromTabOrder />
        <SuggestDistractors item={item} apply={apply} />
        <span className="grow" />
        <Checkbox checked={item.multi_select} onChange={toggleMultiSelect}>
          Several right answers
        </Checkbox>
      </div>
    </div>
  );
}
