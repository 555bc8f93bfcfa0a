/** How the terms of one subclass stand to each other. */

import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import type { Subclass, SubclassNode, TermId } from "../../../backend";
import { Button, Checkbox } from "../../../components";
import { change } from "./edits";

export function Exclusion({ subclass }: { subclass: Subclass }): ReactNode {
  const { id, exclusive, mixable, ordered, close_neighbours } = subclass;
  const scale = (ordered: boolean, close_neighbours: boolean): unknown =>
    change({ kind: "set-scale", subclass: id, ordered, close_neighbours });
  return (
    <div className="stack exclusion">
      <Checkbox
        checked={exclusive}
        onChange={(exclusive) => change({ kind: "set-exclusive", subclass: id, exclusive })}
      >
        Exclusive: a shot has at most one of its terms
      </Checkbox>
      {exclusive && (
        <Checkbox
          checked={mixable}
          onChange={(mixable) => change({ kind: "set-mixable", subclass: id, mixable })}
        >
          Or it mixes several, and one is the main one
        </Checkbox>
      )}
      <Checkbox checked={ordered} onChange={(ordered) => scale(ordered, close_neighbours)}>
        A scale: its terms are steps, in this order
      </Checkbox>
      {ordered && (
        <Checkbox checked={close_neighbours} onChange={(close) => scale(true, close)}>
          Neighbours are too close to tell apart
        </Checkbox>
      )}
    </div>
  );
}

export function PlaceOnScale({ scale: { terms }, term }: { scale: SubclassNode; term: TermId }): ReactNode {
  const at = terms.findIndex((one) => one.term.id === term);
  const step = (by: number) => {
    const other = terms[at + by]?.term.id;
    return { isDisabled: !other, onPress: () => other && change({ kind: "swap-terms", term, other }) };
  };
  return (
    <div className="row">
      <span className="grow soft">
        Step {at + 1} of {terms.length} on its scale
      </span>
      <Button icon={ArrowUp} label="Move it one step up" {...step(-1)} />
      <Button icon={ArrowDown} label="Move it one step down" {...step(1)} />
    </div>
  );
}
