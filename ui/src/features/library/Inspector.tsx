import {
  ArrowRight,
  Check,
  Circle,
  Clapperboard,
  Copy,
  type LucideIcon,
  TriangleAlert,
  Unlink,
} from "lucide-react";
import type { ReactNode } from "react";
import { backend, type Phase, type Source, type SourceCard, type Vetting } from "../../backend";
import { isTextField, useCommands } from "../../commands";
import { listCommands } from "../../commands/list";
import { Button, Segmented, SuggestField, TextField } from "../../components";
import { useFacets } from "../../item/queries";
import { NoNarrator } from "../../source/NoNarrator";
import { SourceAssistance } from "../../source/SourceAssistance";
import { showTab } from "../../source/transcriptView";
import { VETTINGS } from "../../source/vetting";
import { asRevisions, useEditor } from "../../state/editing";
import { openSource } from "../../state/place";
import { write } from "../../state/project";
import { libraryCommands } from "./commands";

const SAVING = asRevisions<Source>((source) => ({ source }));

const DETAILS = [
  ["title", "Title"],
  ["author", "Author"],
  ["link", "Link"],
  ["licence", "Licence"],
] as const;

/** One source: what to do with it next, its vetting and its details. */
export function Inspector({
  card,
  onTyping,
}: {
  card: SourceCard;
  onTyping: (typing: boolean) => void;
}): ReactNode {
  const { record: source, type, finish, apply } = useEditor(card.source, SAVING);
  const categories = useFacets().categories.map(([name]) => name);
  const typeInto = (field: keyof Source) => (text: string) =>
    type((source) => ({ ...source, [field]: text }));
  const vet = (vetting: Vetting): void => apply((source) => ({ ...source, vetting }));
  const askWhy = (): void => document.querySelector<HTMLElement>("[data-vetting-reason]")?.focus();
  useCommands(libraryCommands, {
    admit: () => vet(source.vetting === "admitted" ? "candidate" : "admitted"),
    reject: () => {
      vet(source.vetting === "rejected" ? "candidate" : "rejected");
      if (source.vetting !== "rejected") askWhy();
    },
  });

  const next = card.steps.find(({ done }) => !done);
  const work = (phase: Phase): void => {
    if (phase !== "vet" && phase !== "items") showTab(phase === "caption" ? "clips" : "transcript");
    openSource(source.id);
  };
  return (
    <section
      className="pane side"
      aria-label="The selected source"
      onFocus={({ target }) => onTyping(isTextField(target))}
      onBlur={({ relatedTarget }) =>
        onTyping(isTextField(relatedTarget) && relatedTarget.closest(".source-details") !== null)
      }
    >
      <div className="pane-bar">
        <h2 className="grow one-line" dir="auto">
          {source.name}
        </h2>
        <Button icon={Clapperboard} command={listCommands.open}>
          Open
        </Button>
      </div>
      <form
        className="pane-body stack source-details"
        data-project-text
        onBlur={finish}
        onSubmit={(event) => event.preventDefault()}
      >
        <Troubles card={card} />
        <ol className="steps" aria-label="Progress">
          {card.steps.map((step) => (
            <li key={step.phase}>
              <button
                type="button"
                className="row step"
                aria-current={step === next ? "step" : undefined}
                onClick={() => work(step.phase)}
              >
                {step.done ? (
                  <Check aria-label="Done" />
                ) : step === next ? (
                  <ArrowRight aria-label="Next" />
                ) : (
                  <Circle aria-label="To do" />
                )}
                <span className="grow">{step.title}</span>
                <span className="small faint">{step.detail}</span>
              </button>
            </li>
          ))}
        </ol>
        <NoNarrator source={card.source} />
        <Segmented
          label="Vetting"
          options={VETTINGS}
          chosen={[source.vetting]}
          onChange={([vetting]) => vetting && vet(vetting)}
        />
        <TextField
          label="Reason"
          data-vetting-reason
          spellCheck
          value={source.vetting_reason}
          onChange={typeInto("vetting_reason")}
        />
        <SourceAssistance source={source} />
        {DETAILS.map(([field, label]) => (
          <TextField key={field} label={label} value={source[field]} onChange={typeInto(field)} />
        ))}
        <div className="row">
          <SuggestField
            label="Category"
            suggestions={categories}
            value={source.category}
            onChange={typeInto("category")}
          />
        </div>
        <p className="small faint selectable">{source.location.absolute}</p>
      </form>
    </section>
  );
}

function Troubles({ card: { source, missing, replaced, duplicates } }: { card: SourceCard }): ReactNode {
  const find = <Button command={libraryCommands.relink}>Find it…</Button>;
  return (
    <>
      {missing && (
        <Trouble
          icon={Unlink}
          text="The file is not where it was. Choose a folder, and all missing media in it is found again."
        >
          {find}
        </Trouble>
      )}
      {replaced && (
        <Trouble
          icon={TriangleAlert}
          text="Another file now has this name. Evidence and cues may point at the wrong pictures."
        >
          {find}
          <Button onPress={() => write(() => backend.acceptReplacement(source.id))}>Use the new file</Button>
        </Trouble>
      )}
      {duplicates.length > 0 && (
        <Trouble icon={Copy} text={`The same link or content as ${duplicates.slice(0, 3).join(", ")}.`} />
      )}
    </>
  );
}

function Trouble({
  icon: Icon,
  text,
  children,
}: {
  icon: LucideIcon;
  text: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="trouble">
      <Icon />
      <p className="selectable">{text}</p>
      {children && <div className="row">{children}</div>}
    </div>
  );
}
