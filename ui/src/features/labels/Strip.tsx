/** A subclass's terms on the number keys. */

import { type ReactNode, useState } from "react";
import { type LabelAnswer, type TermId, thumbnailUrl } from "../../backend";
import { useCommands } from "../../commands";
import { spelled } from "../../commands/chords";
import { Button, Keys } from "../../components";
import { isNone, NONE, noneInWords, termsOf } from "./answers";
import { answerCommands, severalCommands, TERM_KEYS } from "./commands";
import type { Subject } from "./queries";

type Props = {
  subject: Subject;
  /** Changes when the answer would go to other shots. */
  target: string;
  /** The answer that shows as chosen. */
  given: LabelAnswer | null;
  /** Null takes the label away. */
  onAnswer: (answer: LabelAnswer | null) => void;
  /** Beside the question. */
  children?: ReactNode;
};

export function Strip({ subject, target, given, onAnswer, children }: Props): ReactNode {
  const { subclass, terms, question } = subject;
  const about = `${target} ${subclass.id}`;
  const [draft, setDraft] = useState<{ about: string; ids: TermId[] } | null>(null);
  const isOneOf = subclass.exclusive || terms.length === 1;
  const ticked = draft?.about === about ? draft.ids : isOneOf ? null : termsOf(given);
  const mayMix = isOneOf && terms.length > 1 && (subclass.mixable || subclass.ordered);

  const answer = (value: LabelAnswer | null): void => {
    setDraft(null);
    onAnswer(value);
  };
  const press = (id: TermId | undefined): void => {
    if (id === undefined) return;
    if (ticked === null) answer({ terms: [id] });
    else setDraft({ about, ids: ticked.includes(id) ? ticked.filter((one) => one !== id) : [...ticked, id] });
  };
  useCommands(answerCommands, {
    term: (key) => press(terms[TERM_KEYS.indexOf(key)]?.term.id),
    none: () => answer(NONE),
    cantTell: () => answer("cant_tell"),
    several: mayMix && (() => setDraft(ticked ? null : { about, ids: termsOf(given) })),
    remove: () => answer(null),
  });

  return (
    <section className="strip on-stage" aria-label="Terms">
      <div className="row strip-head">
        <h2 className="one-line" dir="auto">
          {terms.length === 1 ? terms[0]?.question : question}
        </h2>
        {draft?.about === about && draft.ids.length > 0 ? (
          <Several onGive={() => answer({ terms: draft.ids })} onDrop={() => setDraft(null)} />
        ) : (
          ticked !== null && <span className="soft small one-line">Choose all that are true.</span>
        )}
        <span className="grow" />
        {children}
        {mayMix && ticked === null && (
          <Button look="quiet" command={answerCommands.several}>
            Several <Keys command={answerCommands.several} />
          </Button>
        )}
      </div>
      <div className="strip-answers">
        <div className="strip-terms">
          {terms.map(({ term: { id, name, definition, examples } }, at) => (
            <button
              type="button"
              key={id}
              className="strip-term"
              title={definition}
              aria-pressed={(ticked ?? termsOf(given)).includes(id)}
              onClick={() => press(id)}
            >
              {examples[0] && <img alt="" src={thumbnailUrl(examples[0].source, examples[0].at_ns)} />}
              <span className="strip-name">
                {TERM_KEYS[at] && <kbd>{spelled(TERM_KEYS[at])}</kbd>} <bdi>{name}</bdi>
              </span>
              <span className="small soft strip-definition" dir="auto">
                {definition}
              </span>
            </button>
          ))}
        </div>
        <div className="strip-others">
          <button
            type="button"
            className="strip-term"
            aria-pressed={isNone(given)}
            onClick={() => answer(NONE)}
          >
            <span className="strip-name">
              <Keys command={answerCommands.none} /> <bdi>{noneInWords(subject)}</bdi>
            </span>
          </button>
          <button
            type="button"
            className="strip-term"
            aria-pressed={given === "cant_tell"}
            onClick={() => answer("cant_tell")}
          >
            <span className="strip-name">
              <Keys command={answerCommands.cantTell} /> Can't tell
            </span>
          </button>
        </div>
      </div>
    </section>
  );
}

/** It comes on screen last, so Enter is its own for as long as it is there. */
function Several({ onGive, onDrop }: { onGive: () => void; onDrop: () => void }): ReactNode {
  useCommands(severalCommands, { give: onGive, drop: onDrop });
  return (
    <Button look="primary" command={severalCommands.give}>
      Label with these <Keys command={severalCommands.give} />
    </Button>
  );
}
