import type { ReactNode } from "react";
import type { RunCard, RunId } from "../../backend";
import { Select } from "../../components";
import { choose, useChoices } from "./view";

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
