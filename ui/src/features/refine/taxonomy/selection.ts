import type { CategoryNode, SubclassNode, TermNode } from "../../../backend";
import { Store } from "../../../state/store";

/** The id of the node that the inspector shows. */
export const selected = new Store<string | null>(null);

/** A category, one of its subclasses, or one of that subclass's terms. */
export type Node = { id: string; category: CategoryNode; subclass?: SubclassNode; term?: TermNode };

/** In the order in which the arrow keys visit them. */
export function flatten(tree: CategoryNode[]): Node[] {
  return tree.flatMap((category) => [
    { id: category.category.id, category },
    ...category.subclasses.flatMap((subclass) => [
      { id: subclass.subclass.id, category, subclass },
      ...subclass.terms.map((term) => ({ id: term.term.id, category, subclass, term })),
    ]),
  ]);
}

export function nameOf({ category, subclass, term }: Node): string {
  return term?.term.name ?? subclass?.subclass.name ?? category.category.name;
}

export function termsOf(category: CategoryNode): TermNode[] {
  return category.subclasses.flatMap(({ terms }) => terms);
}
