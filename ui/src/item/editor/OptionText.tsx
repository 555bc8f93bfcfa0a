import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { backend, type Item } from "../../backend";
import { GrowingText } from "../../components";
import { notifyFailure } from "../../state/notices";
import { useProjectQuery } from "../../state/project";
import { letter } from "../../text";

type Props = { item: Item; at: number; onChange: (text: string) => void };

/** An option's text, completed from the taxonomy. Tab takes the first term; ↓ and Enter take another. */
export function OptionText({ item, at, onChange }: Props): ReactNode {
  const [typing, setTyping] = useState(false);
  const [moved, setMoved] = useState<number | null>(null);
  const listId = useId();
  const text = item.options[at]?.text ?? "";
  const found = useProjectQuery(
    ["term"],
    ["completions", typing && item, at],
    async () => (typing ? backend.completeOption(item, at) : []),
    {
      enabled: typing,
      keepPrevious: true,
    },
  );
  const offered = (typing && text !== "" && found.data) || [];
  const current = Math.min(moved ?? 0, offered.length - 1);

  const take = (text: string): void => {
    setTyping(false);
    onChange(text);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const chosen = offered[current];
    if (!chosen || shiftKey || ctrlKey || metaKey || altKey) return;
    if (key === "ArrowDown" || key === "ArrowUp") {
      event.preventDefault();
      setMoved((current + (key === "ArrowDown" ? 1 : offered.length - 1)) % offered.length);
    } else if (key === "Tab" || (key === "Enter" && moved !== null)) {
      // The list on screen may be a letter behind the typing.
      if (!found.isPlaceholderData) take(chosen.text);
      else backend.completeOption(item, at).then(([first]) => first && take(first.text), notifyFailure);
    }
  };
  return (
    <div className="grow option-text">
      <GrowingText
        label={`Option ${letter(at)}`}
        placeholder={item.options[at]?.key ? "The right answer" : "A plausible wrong answer"}
        value={text}
        aria-autocomplete="list"
        aria-controls={offered.length > 0 ? listId : undefined}
        aria-activedescendant={offered.length > 0 ? `${listId}-${current}` : undefined}
        onChange={(text) => {
          setTyping(true);
          setMoved(null);
          onChange(text);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => setTyping(false)}
      />
      {offered.length > 0 && (
        <div className="completions" id={listId} role="listbox" aria-label="Terms">
          {offered.map(({ text, subclass, definition }, place) => (
            <div
              key={`${subclass} ${text}`}
              id={`${listId}-${place}`}
              role="option"
              tabIndex={-1}
              aria-selected={place === current}
              onMouseDown={(event) => {
                // The field keeps the focus.
                event.preventDefault();
                take(text);
              }}
            >
              <span className="row">
                <span className="grow one-line">{text}</span>
                <span className="faint small">{subclass}</span>
                {place === current && <kbd>Tab</kbd>}
              </span>
              {place === current && <p className="soft small">{definition}</p>}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
