import type { ReactNode } from "react";
import { backend, type ReleaseId, type RunCard, type RunId } from "../../backend";
import { Select } from "../../components";
import { useProjectQuery } from "../../state/project";
import { useStore } from "../../state/store";
import { choose, scoring, useChoices } from "./view";

type Props = { label: string; runs: RunCard[]; value: RunId | undefined; onChange: (run: RunId) => void };

export function RunPicker({ label, runs, value, onChange }: Props): ReactNode {
  const options = runs.map(({ run }) => [run.id, run.name] as const);
  return <Select label={label} hideLabel options={options} value={value ?? ""} onChange={onChange} />;
}

/** The run that Plots and Compare are about. */
export function ChosenRun(): ReactNode {
  const { overview, run } = useChoices();
  return (
    <RunPicker
      label="Run"
      runs={overview?.runs ?? []}
      value={run?.run.id}
      onChange={(run) => choose({ run, baseline: null })}
    />
  );
}

export function FacetPicker(): ReactNode {
  const { overview, facet } = useChoices();
  const options = overview?.facets.map(([facet, title]) => [facet, `By ${title}`] as const) ?? [];
  if (options.length < 2) return null;
  return (
    <Select
      label="Broken down by"
      hideLabel
      options={options}
      value={facet}
      onChange={(facet) => choose({ facet })}
    />
  );
}

export function KeysPicker(): ReactNode {
  const by = useStore(scoring);
  const releases = useProjectQuery(["release"], ["releases to score"], backend.listReleases).data ?? [];
  if (releases.length === 0) return null;
  return (
    <Select<ReleaseId | null>
      label="Whose keys count"
      hideLabel
      options={[
        [null, "Today's keys"],
        ...releases.toReversed().map(({ id, name }) => [id, `Keys of “${name}”`] as const),
      ]}
      value={releases.find(({ id }) => id === by.release)?.id ?? null}
      onChange={(release) => scoring.set({ ...by, release })}
    />
  );
}
