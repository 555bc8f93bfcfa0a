import type { ReactNode } from "react";
import { backend, type Policy } from "../../backend";
import { UNDO_KEYS } from "../../commands/chords";
import { closeDialog, FormDialog, Select, TextField, useDialogState } from "../../components";
import { notify } from "../../state/notices";
import { useProjectQuery, writeAsJob } from "../../state/project";
import { count } from "../../text";
import { RefineOutcome } from "./RefineOutcome";
import { useTaxonomy } from "./taxonomy/sources";

const POLICIES: Record<Policy, { title: string; about: string }> = {
  strict: {
    title: "Strict",
    about:
      "Questions go out in sets that share their options, each of which is the answer once, so nobody can guess them. A question without partners is held back until it has some.",
  },
  paper: {
    title: "RefineShot's method",
    about:
      "Each question gets its key's whole subclass as options, or becomes a yes/no question whose answer is yes. This reproduces the paper, and makes guessing easier.",
  },
};

export function RefineDialog(): ReactNode {
  const [policy, setPolicy] = useDialogState<Policy>(["refine", "policy"], "strict");
  const [chosen, setCategory] = useDialogState<string | null>(["refine", "category"], null);
  const [seedText, setSeedText] = useDialogState(["refine", "seedText"], "0");
  const categories = useTaxonomy()?.map(({ category }) => category.name) ?? [];
  const category = categories.find((name) => name === chosen) ?? null;
  const options = { policy, seed: Number(seedText), category };
  const { data: preview, isPlaceholderData } = useProjectQuery(
    ["any"],
    ["refinement", options],
    () => backend.previewRefinement(options),
    { keepPrevious: true },
  );
  const { changed = 0, proposed = 0 } = preview?.report ?? {};
  const nothing = preview !== undefined && changed + proposed === 0;

  const apply = async (): Promise<boolean> => {
    if (!preview || isPlaceholderData) return false;
    closeDialog();
    const done = await writeAsJob("Refining", (job) => backend.refine(job, options));
    if (!done) return false;
    const left = done.needs_expert + done.proposed;
    const held =
      done.held_back > 0 ? `; ${count(done.held_back, "question is", "questions are")} held back` : "";
    notify(
      `Refined ${count(done.changed, "item")}${held}${left > 0 ? `; ${left.toLocaleString("en")} wait for you in the queue` : ""}. ${UNDO_KEYS} takes it all back.`,
    );
    return true;
  };
  const verb =
    preview === undefined || isPlaceholderData
      ? "Working it out…"
      : changed === 0 && proposed > 0
        ? `Propose ${count(proposed, "item")}`
        : `Refine ${count(changed, "item")}`;
  return (
    <FormDialog title="Refine" wide verb={verb} focus="verb" isReady={!nothing} submit={apply}>
      <div className="row policy-row">
        <Select
          label="Policy"
          options={Object.entries(POLICIES).map(([name, { title }]) => [name as Policy, title] as const)}
          value={policy}
          onChange={setPolicy}
        />
        <Select<string | null>
          label="Category"
          options={[[null, "All categories"], ...categories.map((name) => [name, name] as const)]}
          value={category}
          onChange={setCategory}
        />
        <TextField
          label="Seed"
          inputMode="numeric"
          title="The same seed gives the same sets and order of options"
          value={seedText}
          onChange={(text) => setSeedText(text.replace(/\D/g, "").slice(0, 9))}
        />
      </div>
      <p className="soft">{POLICIES[policy].about}</p>
      {preview && <RefineOutcome preview={preview} />}
    </FormDialog>
  );
}
