import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { backend, type CategoryAudit, type Leak, type TermUse } from "../../../backend";
import { Button } from "../../../components";
import { useProjectQuery } from "../../../state/project";
import { count } from "../../../text";
import { TAXONOMY_READS } from "../view";
import { GuessedItem } from "./GuessedItem";
import { GUESSERS } from "./words";

const PAGE = 50;
const TERMS_AT_FIRST = 5;

type Props = {
  category: CategoryAudit;
  leak: Leak;
  byMeaning: boolean;
  chooseKey: (text: string | undefined) => void;
};

export function Leaks({ category: { name, terms }, leak, byMeaning, chooseKey }: Props): ReactNode {
  const [most, setMost] = useState(PAGE);
  const page = useProjectQuery(
    TAXONOMY_READS,
    ["leaking items", name, leak, byMeaning, most],
    () => backend.leakingItems(name, leak, byMeaning, most),
    { keepPrevious: true },
  ).data;
  const shared = { chosen: leak.by === "key" ? leak.text : undefined, choose: chooseKey };
  return (
    <div className="pane side">
      <div className="pane-bar">
        <h2 className="grow one-line">{name || "No category"}</h2>
      </div>
      <div className="pane-body stack leaks">
        <Terms
          title="Too often the answer"
          terms={terms.filter(({ leaks }) => leaks)}
          figure={({ key, offered }) => `${key} of ${offered} offers`}
          {...shared}
        />
        <Terms
          title="Need more examples"
          terms={terms.filter(({ needed }) => needed > 0).toSorted((a, b) => b.needed - a.needed)}
          figure={({ key, needed }) => `has ${key}, needs ${needed} more`}
          {...shared}
        />
        <section data-testid="leaking-items">
          <h3 className="row label">
            <span className="grow">
              {page && count(page.total, "item")}{" "}
              {leak.by === "key"
                ? `with the answer “${leak.text}”`
                : `guessed by “${GUESSERS[leak.guesser].title}”`}
            </span>
            {leak.by === "key" && (
              <Button icon={X} label="Back to the guesser's items" onPress={() => chooseKey(undefined)} />
            )}
          </h3>
          {leak.by === "guesser" && <p className="faint small">{GUESSERS[leak.guesser].about}</p>}
          {page?.items.map((item) => (
            <GuessedItem key={item.row.id} {...item} />
          ))}
          {page && page.total > page.items.length && (
            <Button look="quiet" onPress={() => setMost(most * 2)}>
              Show more
            </Button>
          )}
        </section>
      </div>
    </div>
  );
}

type TermsProps = {
  title: string;
  terms: TermUse[];
  figure: (term: TermUse) => string;
  chosen: string | undefined;
  choose: (text: string) => void;
};

function Terms({ title, terms, figure, chosen, choose }: TermsProps): ReactNode {
  const [most, setMost] = useState(TERMS_AT_FIRST);
  if (terms.length === 0) return null;
  return (
    <section>
      <h3 className="label">{title}</h3>
      {terms.slice(0, most).map((term) => (
        <button
          key={term.text}
          type="button"
          className="side-row"
          aria-current={term.text === chosen}
          onClick={() => choose(term.text)}
        >
          <span className="grow one-line" dir="auto">
            {term.text}
          </span>
          <span className="faint small">{figure(term)}</span>
        </button>
      ))}
      {terms.length > most && (
        <Button look="quiet" onPress={() => setMost(most + PAGE)}>
          {terms.length - most} more
        </Button>
      )}
    </section>
  );
}
