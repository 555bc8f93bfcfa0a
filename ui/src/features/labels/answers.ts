/** Reading a shot's labels, and what comes after an answer. */

import type { LabelAnswer, SheetLabel, SheetShot, SubclassId, SubclassNode, TermId } from "../../backend";
import type { Filter } from "./view";

export const NONE: LabelAnswer = { terms: [] };

export function labelOf(shot: SheetShot, subclass: SubclassId): SheetLabel | undefined {
  return shot.labels.find((label) => label.subclass === subclass);
}

export function isAnswered(shot: SheetShot, subclass: SubclassId): boolean {
  return (labelOf(shot, subclass)?.mine ?? null) !== null;
}

export function termsOf(answer: LabelAnswer | null | undefined): TermId[] {
  return answer && answer !== "cant_tell" ? answer.terms : [];
}

export function isNone(answer: LabelAnswer | null | undefined): boolean {
  return !!answer && answer !== "cant_tell" && answer.terms.length === 0;
}

export function noneInWords({ terms: [only, ...others] }: SubclassNode): string {
  return only && others.length === 0 ? `Not ${only.term.name}` : "None of these";
}

export function inWords(answer: LabelAnswer, node: SubclassNode): string {
  if (answer === "cant_tell") return "Can't tell";
  const chosen = node.terms.filter(({ term }) => answer.terms.includes(term.id));
  return chosen.map(({ term }) => term.name).join(", ") || noneInWords(node);
}

export function opinionsInWords({ opinions }: SheetLabel, node: SubclassNode): string {
  return opinions.map(([name, answer]) => `${name}: ${inWords(answer, node)}`).join("; ");
}

/** Those that would replace nothing that this person has said. */
export function openProposals(shot: SheetShot): SheetShot["proposals"] {
  const subclasses = shot.proposals.flatMap(({ answers }) => answers.map(([subclass]) => subclass));
  return subclasses.some((subclass) => isAnswered(shot, subclass)) ? [] : shot.proposals;
}

export function passes(filter: Filter, label: SheetLabel | undefined): boolean {
  switch (filter) {
    case "all":
      return true;
    case "unlabelled":
      return label === undefined;
    case "cant_tell":
      return label?.agreed === "cant_tell";
    case "none":
      return isNone(label?.agreed);
    case "differ":
      return new Set(label?.opinions.map(([, answer]) => JSON.stringify(answer))).size > 1;
    default:
      return termsOf(label?.agreed).some((id) => filter === `term ${id}`);
  }
}

/** What is asked after `current`, and whether of the next shot. `pinned` is in the taxonomy's order. */
export function afterAnswer(
  current: SubclassId,
  pinned: SubclassId[],
  alsoAnswered: (subclass: SubclassId) => boolean = () => false,
): { subclass: SubclassId; movesOn: boolean } {
  if (!pinned.includes(current)) return { subclass: current, movesOn: true };
  const later = pinned.slice(pinned.indexOf(current) + 1).find((subclass) => !alsoAnswered(subclass));
  return { subclass: later ?? pinned[0] ?? current, movesOn: later === undefined };
}
