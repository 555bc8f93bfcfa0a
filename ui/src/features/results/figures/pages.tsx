/** The tabs that are pages of figures. */

import type { ReactNode } from "react";
import { Select } from "../../../components";
import { useStore } from "../../../state/store";
import { ChosenRun, FacetPicker, RunPicker } from "../pickers";
import { choices, choose, useChoices } from "../view";
import { FigureView } from "./FigureView";

export function Leaderboard(): ReactNode {
  const { facet } = useChoices();
  return (
    <div className="pane-body result-page">
      <FigureView spec={{ figure: "leaderboard", by: facet }}>
        <FacetPicker />
      </FigureView>
      <FigureView spec={{ figure: "measures" }} />
      <FigureView spec={{ figure: "multi-select" }} optional />
      <FigureView spec={{ figure: "readers" }} />
    </div>
  );
}

export function Plots(): ReactNode {
  const { overview, run, facet } = useChoices();
  const wanted = useStore(choices).category;
  const categories = overview?.categories ?? [];
  const category =
    wanted === null ? null : (categories.find((name) => name === wanted) ?? categories[0] ?? null);
  const options = [
    ...categories.map((name) => [name, name || "No category"] as const),
    [null, "All categories"] as const,
  ];
  if (!run) return null;
  return (
    <div className="pane-body result-page">
      <div className="result-pair">
        <FigureView spec={{ figure: "confusion", run: run.run.id, category }}>
          <ChosenRun />
          {categories.length > 1 && (
            <Select<string | null>
              label="Category"
              hideLabel
              options={options}
              value={category}
              onChange={(category) => choose({ category })}
            />
          )}
        </FigureView>
        <FigureView spec={{ figure: "positions", run: run.run.id }} />
      </div>
      <FigureView spec={{ figure: "categories", by: facet }}>
        <FacetPicker />
      </FigureView>
    </div>
  );
}

export function Compare(): ReactNode {
  const { overview, run, baseline, facet } = useChoices();
  return (
    <div className="pane-body result-page">
      {run && baseline && (
        <FigureView spec={{ figure: "comparison", run: run.run.id, baseline: baseline.run.id, by: facet }}>
          <ChosenRun />
          <span className="soft">against</span>
          <RunPicker
            label="The run to compare with"
            runs={overview?.runs.filter((card) => card !== run) ?? []}
            value={baseline.run.id}
            onChange={(baseline) => choose({ baseline })}
          />
          <FacetPicker />
        </FigureView>
      )}
      {!baseline && <p className="soft">Add a second run to compare the two, question by question.</p>}
      <FigureView spec={{ figure: "reliability" }} />
      <FigureView spec={{ figure: "baselines" }} />
      <FigureView spec={{ figure: "ablations" }} />
    </div>
  );
}
