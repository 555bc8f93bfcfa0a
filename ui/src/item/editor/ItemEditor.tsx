import "./editor.css";

import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import { backend, type Item, type SourceCard } from "../../backend";
import { useCommands } from "../../commands";
import { Button, GrowingText, Keys, SuggestField } from "../../components";
import { useProjectQuery, write } from "../../state/project";
import { itemCommands } from "../commands";
import { DraftedNote } from "../DraftedNote";
import { EvidenceTools } from "../evidence";
import { useFacets } from "../queries";
import { StateBadge } from "../StateBadge";
import { Blocks } from "./Blocks";
import { EvidenceField } from "./EvidenceField";
import { Findings } from "./Findings";
import { Labels, Narration } from "./Labels";
import { MeaningStatus } from "./MeaningStatus";
import { Options } from "./Options";
import { takeTypedAhead } from "./typeAhead";
import { useEditing } from "./useEditing";

export function ItemEditor({ saved, card }: { saved: Item; card: SourceCard | null }): ReactNode {
  const editor = useEditing(saved);
  const { item, type, finish } = editor;
  const { categories, sub_domains } = useFacets();
  const assessment = useProjectQuery(["any"], ["assess", item], () => backend.assess(item), {
    keepPrevious: true,
  }).data;
  const stem = useRef<HTMLTextAreaElement>(null);
  const typeInto = (field: "stem" | "category" | "sub_domain" | "notes") => (text: string) =>
    type((item) => ({ ...item, [field]: text }));

  useCommands(itemCommands, { edit: () => stem.current?.focus() });
  useLayoutEffect(
    () => takeTypedAhead(saved.id, stem.current, (text) => type((item) => ({ ...item, stem: text }))),
    [saved.id, type],
  );

  const canSetAside = assessment?.state === "blocked" || assessment?.state === "set_aside";
  return (
    <>
      <form
        className="pane-body stack editor"
        data-project-text
        onBlur={finish}
        onKeyDown={enterMovesOn}
        onSubmit={(event) => event.preventDefault()}
      >
        <Narration editor={editor} />
        <div className="field">
          <span className="label">Question</span>
          <GrowingText
            ref={stem}
            className="stem"
            label="Question"
            placeholder="What do you want to ask?"
            value={item.stem}
            onChange={typeInto("stem")}
          />
        </div>
        <Options editor={editor} />
        <div className="row">
          <SuggestField
            label="Category"
            value={item.category}
            onChange={typeInto("category")}
            suggestions={categories.map(([name]) => name)}
          />
          <SuggestField
            label="Sub-domain"
            value={item.sub_domain}
            onChange={typeInto("sub_domain")}
            suggestions={sub_domains}
          />
        </div>
        {card && card.source.kind !== "still" && <EvidenceField editor={editor} playable={!card.missing} />}
        {card && <EvidenceTools editor={editor} card={card} />}
        <div className="field">
          <span className="label">Notes</span>
          <GrowingText
            className="notes"
            label="Notes"
            placeholder="For you and your team; models never see these"
            value={item.notes}
            onChange={typeInto("notes")}
          />
        </div>
        <Labels editor={editor} />
        <DraftedNote by={item.drafted_by} />
      </form>
      <Findings item={saved.id} findings={assessment?.findings ?? []}>
        <Blocks item={saved} blocks={assessment?.blocks ?? []} />
        {assessment?.is_uncovered && assessment.state !== "draft" && (
          <li className="faint small uncovered">
            Not checked against the taxonomy: it has no terms for this category.
          </li>
        )}
      </Findings>
      <MeaningStatus item={item} gap={assessment?.meaning_gap ?? null} />
      <div className="row editor-foot">
        {assessment && <StateBadge state={assessment.state} />}
        <span className="grow small soft">
          {assessment?.gaps[0] ?? (item.keys_first && !canSetAside && "The options will be shuffled")}
        </span>
        {canSetAside && (
          <Button
            look="quiet"
            label={
              saved.set_aside ? "Let it stop exports again" : "Leave it out of exports until it is ready"
            }
            onPress={() => write(() => backend.setAside([saved.id], !saved.set_aside))}
          >
            {saved.set_aside ? "Take back" : "Set aside"}
          </Button>
        )}
        <Button look="primary" command={itemCommands.finish}>
          Done <Keys command={itemCommands.finish} />
        </Button>
      </div>
    </>
  );
}

/** In the question and the options, Enter goes to the next field. Shift+Enter breaks the line. */
function enterMovesOn(event: KeyboardEvent<HTMLFormElement>): void {
  const { key, shiftKey, target, currentTarget, defaultPrevented } = event;
  if (key !== "Enter" || shiftKey || defaultPrevented) return;
  if (!(target instanceof HTMLTextAreaElement) || target.closest(".notes")) return;
  event.preventDefault();
  const fields = [...currentTarget.querySelectorAll<HTMLElement>("textarea, input[type=text]")];
  fields[fields.indexOf(target) + 1]?.focus();
}
