import { FolderInput, ImagePlus, Merge, Pencil, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import { type Relation, type TaxonomyEdit, type Term, type TermId, thumbnailUrl } from "../../../backend";
import { listCommands } from "../../../commands/list";
import { Button, Select } from "../../../components";
import { player } from "../../../player/annotatePlayer";
import { place } from "../../../state/place";
import { clock, count } from "../../../text";
import { taxonomyCommands } from "../commands";
import { Exclusion, PlaceOnScale } from "./Exclusion";
import { change } from "./edits";
import { useMatrix } from "./Matrix";
import { SavedText } from "./SavedText";
import { type Node, nameOf, termsOf } from "./selection";
import { Wording } from "./Wording";

type Props = { node: Node; other: TermId | null; setOther: (other: TermId | null) => void };

export function Inspector({ node, other, setOther }: Props): ReactNode {
  const { id, category, subclass, term } = node;
  const define = (definition: string): TaxonomyEdit =>
    term
      ? { kind: "define-term", term: id, definition }
      : subclass
        ? { kind: "define-subclass", subclass: id, definition }
        : { kind: "define-category", category: id, definition };
  return (
    <div className="pane side">
      <div className="pane-bar">
        <h2 className="grow one-line">{nameOf(node)}</h2>
        <Button icon={Pencil} command={taxonomyCommands.rename} />
        {term && (
          <Button
            icon={FolderInput}
            command={taxonomyCommands.move}
            isDisabled={category.subclasses.length < 2}
          />
        )}
        {term && (
          <Button icon={Merge} command={taxonomyCommands.merge} isDisabled={termsOf(category).length < 2} />
        )}
        <Button icon={Trash2} command={listCommands.remove} />
      </div>
      <div className="pane-body stack inspector">
        <p className="soft">
          {term
            ? `A term of ${subclass?.subclass.name}. Offered in ${count(term.offered, "item")}, and the answer in ${term.key.toLocaleString("en")}.`
            : subclass
              ? `A subclass of ${category.category.name}, with ${count(subclass.terms.length, "term")}.`
              : `A category, with ${count(category.items, "item")}.`}
        </p>
        <SavedText
          label="Definition"
          hint="How to tell it when you see it"
          saved={(term?.term ?? subclass?.subclass ?? category.category).definition}
          edit={define}
        />
        <Wording node={node} />
        {subclass && !term && <Exclusion subclass={subclass.subclass} />}
        {subclass?.subclass.ordered && term && <PlaceOnScale scale={subclass} term={id} />}
        {term && (
          <>
            <SavedText
              label="Aliases"
              hint="Other spellings, one a line"
              saved={term.term.aliases.join("\n")}
              edit={(text) => ({ kind: "set-aliases", term: id, aliases: text.split("\n") })}
            />
            <Relations node={node} other={other} setOther={setOther} />
            <ExampleFrames term={term.term} />
          </>
        )}
      </div>
    </div>
  );
}

function Relations({ node, other, setOther }: Props): ReactNode {
  const terms = termsOf(node.category).map(({ term }) => term);
  const cells = useMatrix(node.category)?.[terms.findIndex(({ id }) => id === node.id)];
  const others = terms.filter(({ id }) => id !== node.id);
  if (others.length === 0) return null;
  const stated = (term: Term): Relation => cells?.[terms.indexOf(term)]?.stated ?? "none";
  const listed = others.filter((term) => term.id === other || stated(term) !== "none");
  const kinds: [Relation, string][] = [
    ["none", "is not linked to"],
    ["overlaps", "can overlap"],
    ["excludes", "excludes"],
    ["implies", "implies"],
    ["implied-by", "is implied by"],
  ];
  return (
    <div className="field">
      <span className="label">Links</span>
      {listed.map((term) => (
        <div className="row link" key={term.id}>
          <Select
            label={`Link to ${term.name}`}
            hideLabel
            options={kinds}
            value={stated(term)}
            onChange={(relation) => change({ kind: "relate", term: node.id, other: term.id, relation })}
          />
          <span className="grow one-line">{term.name}</span>
        </div>
      ))}
      <Select<TermId | null>
        label="Link another term…"
        hideLabel
        options={others.filter((term) => !listed.includes(term)).map(({ id, name }) => [id, name] as const)}
        value={null}
        onChange={setOther}
      />
    </div>
  );
}

function ExampleFrames({ term: { id, name, examples } }: { term: Term }): ReactNode {
  const { source } = place.get();
  const set = (examples: Term["examples"]): unknown => change({ kind: "set-examples", term: id, examples });
  return (
    <div className="field">
      <span className="label">Example frames</span>
      <div className="example-frames">
        {examples.map((example) => (
          <figure key={`${example.source} ${example.at_ns}`} className="on-stage">
            <img
              alt={`${name}, at ${clock(example.at_ns)}`}
              src={thumbnailUrl(example.source, example.at_ns)}
            />
            <Button
              icon={X}
              label="Remove this example"
              onPress={() => set(examples.filter((one) => one !== example))}
            />
          </figure>
        ))}
      </div>
      {source === null ? (
        <p className="faint small">Stop on a frame in Annotate, then come back to add it.</p>
      ) : (
        <Button
          icon={ImagePlus}
          onPress={() => set([...examples, { source, at_ns: player.getState().timeNs }])}
        >
          Add the frame that Annotate is on
        </Button>
      )}
    </div>
  );
}
