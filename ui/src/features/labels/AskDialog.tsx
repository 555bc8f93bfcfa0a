import type { ReactNode } from "react";
import { backend, type LabelQuestions } from "../../backend";
import { Checkbox, FormDialog, Select, useDialogState } from "../../components";
import { useDialogKeys } from "../../components/dialogKeys";
import { notify } from "../../state/notices";
import { useProjectQuery } from "../../state/project";
import { count } from "../../text";
import { useSubjects } from "./queries";

const MOST_NAMED = 3;

export function AskDialog(): ReactNode {
  const subjects = useSubjects() ?? [];
  const [about, setAbout] = useDialogState<string | null>(["ask about"], null);
  const [noNarrator, setNoNarrator] = useDialogState(["ask without narrator"], false);
  const names = about === null ? [] : [about];
  const { data: plan, isFetching } = useProjectQuery(["any"], ["label questions", about], () =>
    backend.previewLabelQuestions({ about: names, no_narrator: false }),
  );
  const unheard = plan?.unheard ?? [];
  const saysNoNarrator = noNarrator && unheard.length > 0;
  const hasWork = !!plan && (plan.made + plan.updated + plan.removed + plan.held_back > 0 || saysNoNarrator);
  useDialogKeys({ N: unheard.length > 0 && (() => setNoNarrator(!noNarrator)) });

  const save = async (): Promise<void> => {
    const asked = await backend.askLabels({ about: names, no_narrator: saysNoNarrator });
    notify(asked.summary, asked.warnings);
  };
  const scopes = subjects.flatMap(({ category, subclass }) => [
    category.name,
    `${category.name} / ${subclass.name}`,
  ]);
  return (
    <FormDialog
      title="Make questions from the labels"
      verb="Make questions"
      focus="verb"
      isReady={hasWork || isFetching}
      save={save}
    >
      <Select<string | null>
        label="About"
        options={[
          [null, "All that has been labelled"],
          ...[...new Set(scopes)].map((name) => [name, name] as const),
        ]}
        value={about}
        onChange={setAbout}
      />
      {plan && <Plan {...plan} />}
      {unheard.length > 0 && (
        <>
          <p className="soft">
            Nobody has said who speaks in {unheard.slice(0, MOST_NAMED).join(", ")}
            {unheard.length > MOST_NAMED && ` and ${unheard.length - MOST_NAMED} more`}. A narrator could give
            answers away, so these questions are blocked until that is settled, in Annotate or here.
          </p>
          <Checkbox checked={noNarrator} onChange={setNoNarrator}>
            {unheard.length === 1 ? "This video has" : "These videos have"} no narrator <kbd>N</kbd>
          </Checkbox>
        </>
      )}
    </FormDialog>
  );
}

function Plan({ made, updated, removed, held_back, waiting }: LabelQuestions): ReactNode {
  const earlier = Object.entries({ updated, removed, "held back": held_back }).filter(
    ([, items]) => items > 0,
  );
  return (
    <div className="stack" data-testid="ask-plan">
      <p>
        {made === 0 ? (
          "There is no new question to make."
        ) : (
          <>
            <strong>{count(made, "new question")}</strong>, in the taxonomy's words. They come in sets in
            which each option is the answer once, so they cannot be guessed.
          </>
        )}
      </p>
      {earlier.length > 0 && (
        <p>Of the earlier ones: {earlier.map(([verb, items]) => `${items} ${verb}`).join(", ")}.</p>
      )}
      {waiting > 0 && (
        <p className="soft">
          {count(waiting, "label waits", "labels wait")} for shots of rival terms. Coverage shows which.
        </p>
      )}
    </div>
  );
}
