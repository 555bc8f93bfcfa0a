import { Check } from "lucide-react";
import type { ReactNode } from "react";
import type { LeakingItem } from "../../../backend";
import { ALL_ITEMS, openItem } from "../../../state/place";
import { GUESSERS } from "./words";

/** An item with who guessed it and why. Pressing it opens the item. */
export function GuessedItem({ row, guesses }: LeakingItem): ReactNode {
  const telling = new Set(guesses[0]?.words);
  return (
    <button
      type="button"
      className="side-row leak-item"
      title={row.stem}
      onClick={() => openItem(row, { ...ALL_ITEMS, category: row.category })}
    >
      <span className="one-line" dir="auto">
        {row.imported_id !== null && <span className="faint">{row.imported_id} </span>}
        {row.stem}
      </span>
      <span className="leak-options small faint" dir="auto">
        {row.options.map(({ id, text, key }) => (
          <span key={id} className={key ? "item-option key" : "item-option"}>
            {key && <Check />}
            <span>{marked(text, telling)}</span>
          </span>
        ))}
      </span>
      {guesses.map(({ guesser, reason }) => (
        <span key={guesser} className="leak-reason small soft">
          <b>{GUESSERS[guesser].title}:</b> {reason}
        </span>
      ))}
    </button>
  );
}

function marked(text: string, words: Set<string>): ReactNode[] {
  return text.split(/([\p{L}\p{M}\p{N}]+)/u).map((part, at) => {
    const word = part.normalize("NFKC").toLowerCase();
    // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one text never change places
    return words.has(word) || words.has(word.replace(/s$/, "")) ? <mark key={at}>{part}</mark> : part;
  });
}
