import type { ReactNode } from "react";
import { backend, type CategoryRefinement, type Policy, type RefinementPreview } from "../../backend";
import { closeDialog, FormDialog, Select, TextField, useDialogState } from "../../components";
import { notify } from "../../state/notices";
import { useProjectQuery, writeAsJob } from "../../state/project";
import { count } from "../../text";
import { Examples } from "./Examples";

const POLICIES: Record<Policy, { title: string; about: string }> = {
  paper: {
    title: "RefineShot's method",
    about:
      "Each question gets its key's whole subclass as options. A term with no rival becomes a yes/no question. Compound keys are left for you.",
  },
  strict: {
    title: "Strict",
    about:
      "RefineShot's method, and: one question for each dimension of a compound key, no distractor that overlaps the key, “no” questions proposed to balance the “yes” ones, and keys spread evenly over the letters.",
  },
};

export function RefineDialog(): ReactNode {
  const [policy, setPolicy] = useDialogState<Policy>(["refine", "policy"], "paper");
  const [seedText, setSeedText] = useDialogState(["refine", "seedText"], "0");
  const seed = Number(seedText);
  const { data: preview, isPlaceholderData } = useProjectQuery(
    ["any"],
    ["refinement", policy, seed],
    () => backend.previewRefinement(policy, seed),
    {
      keepPrevious: true,
    },
  );
  const { changed = 0, proposed = 0 } = preview?.report ?? {};
  const nothing = preview !== undefined && changed + proposed === 0;

  const apply = async (): Promise<boolean> => {
    if (!preview || isPlaceholderData) return false;
    closeDialog();
    const done = await writeAsJob("Refining", (job) => backend.refine(job, policy, seed));
    if (!done) return false;
    const left = done.needs_expert + done.proposed;
    notify(
      `Refined ${count(done.changed, "item")}${left > 0 ? `; ${left.toLocaleString("en")} wait for you in the queue` : ""}. Ctrl+Z takes it all back.`,
    );
    return true;
  };
  const verb =
    preview === undefined
      ? "Working it out…"
      : changed === 0 && proposed > 0
        ? `Propose ${count(proposed, "item")}`
        : `Refine ${count(changed, "item")}`;
  return (
    <FormDialog
      title="Refine the whole project"
      wide
      verb={verb}
      focus="verb"
      isReady={!nothing}
      submit={apply}
    >
      <div className="row policy-row">
        <Select
          label="Policy"
          options={Object.entries(POLICIES).map(([name, { title }]) => [name as Policy, title] as const)}
          value={policy}
          onChange={setPolicy}
        />
        <TextField
          label="Seed"
          inputMode="numeric"
          title="The same seed gives the same order of options"
          value={seedText}
          onChange={(text) => setSeedText(text.replace(/\D/g, "").slice(0, 9))}
        />
        <p className="soft grow">{POLICIES[policy].about}</p>
      </div>
      {preview && <Outcome preview={preview} />}
    </FormDialog>
  );
}

function Outcome({ preview: { report, examples } }: { preview: RefinementPreview }): ReactNode {
  const categories = Object.entries(report.by_category);
  if (categories.length === 0) {
    return <p>No item is in a category of the taxonomy. Import a taxonomy or add a preset first.</p>;
  }
  const cells = ({ changed, added, proposed, needs_expert }: CategoryRefinement): ReactNode =>
    Object.entries({ changed, added, proposed, needs_expert }).map(([name, number]) => (
      <td key={name} className={number === 0 ? "faint" : ""}>
        {number.toLocaleString("en")}
      </td>
    ));
  return (
    <>
      <table className="figures" data-testid="refinement">
        <thead>
          <tr>
            {["Category", "Changed", "Split off", "Proposed", "Left for you"].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {categories.map(([name, tally]) => (
            <tr key={name}>
              <td>{name || "No category"}</td>
              {cells(tally)}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <td>All</td>
            {cells(report)}
          </tr>
        </tfoot>
      </table>
      <Examples examples={examples} />
    </>
  );
}
