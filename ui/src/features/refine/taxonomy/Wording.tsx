import type { ReactNode } from "react";
import type { TaxonomyEdit } from "../../../backend";
import { letter } from "../../../text";
import { SavedText } from "./SavedText";
import type { Node } from "./selection";

const MOST_OPTIONS = 4;

/** The question that refining writes for what is selected, and how it will read. */
export function Wording({ node: { id, category, subclass, term } }: { node: Node }): ReactNode {
  const word = (question: string): TaxonomyEdit =>
    term
      ? { kind: "word-term", term: id, question }
      : subclass
        ? { kind: "word-subclass", subclass: id, question }
        : { kind: "word-category", category: id, question };
  const asked = (term ?? subclass ?? category).question;
  const terms = subclass?.terms.slice(0, MOST_OPTIONS) ?? [];
  const options = term ? ["yes", "no"] : terms.map(({ term }) => term.name);
  if (subclass && !term && terms.length < 2) return null;
  return (
    <SavedText
      label={term ? "Yes/no question" : subclass ? "Question" : "Question across subclasses"}
      hint={asked}
      saved={(term?.term ?? subclass?.subclass ?? category.category).question}
      edit={word}
      preview={(text) => (
        <div className="wording-preview small" data-testid="wording-preview">
          <p dir="auto">{text.trim() || asked}</p>
          {options.map((option, at) => (
            <span key={option} className="soft" dir="auto">
              {letter(at)}. {option}
            </span>
          ))}
        </div>
      )}
    />
  );
}
