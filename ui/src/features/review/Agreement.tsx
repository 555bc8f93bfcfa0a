import { Handshake, Table2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import {
  asFailure,
  backend,
  chooseFile,
  type Estimate,
  EXTENSIONS,
  type Agreement as Figures,
  type Measured,
  type Weights,
} from "../../backend";
import { Button, dialog, EmptyState, Select, TextField } from "../../components";
import { whenProjectChanges } from "../../state/project";
import { Store, useStore } from "../../state/store";
import { fileName } from "../../text";
import { teamCommands } from "./commands";
import { MeansPlot } from "./MeansPlot";
import { STAGES, tab, useReviewQuery } from "./queries";
import { SettleDialog } from "./SettleDialog";

/** Null for the project's own ratings. */
const table = new Store<string | null>(null);
whenProjectChanges(() => table.set(null));

export async function measureTable(): Promise<void> {
  const path = await chooseFile("Choose a table of ratings", {
    name: "Tables",
    extensions: EXTENSIONS.table,
  });
  if (path === null) return;
  table.set(path);
  tab.set("agreement");
}

const WEIGHTS: [Weights | null, string][] = [
  [null, "Usual weights"],
  ["identity", "Identity: only equal ratings agree"],
  ["ordinal", "Ordinal weights"],
  ["linear", "Linear weights"],
  ["quadratic", "Quadratic weights"],
];

export function Agreement(): ReactNode {
  const path = useStore(table);
  const [weights, setWeights] = useState<Weights | null>(null);
  const [typed, setTyped] = useState("");
  const scale = path === null ? "" : typed;
  // A scale that is half typed is wrong, so a failure shows in place and not as a notice.
  const outcome = useReviewQuery(
    ["agreement", path, scale, weights],
    () => backend.agreement(path, scale, weights).catch(asFailure),
    true,
  );
  return (
    <div className="pane-body">
      <div className="review-page stack">
        <div className="row review-controls">
          <h2 className="section-title grow one-line">
            {path === null ? "The ratings in this project" : fileName(path)}
          </h2>
          {path !== null && (
            <TextField
              label="Scale"
              placeholder="0..5, or low,medium,high"
              value={typed}
              onChange={setTyped}
            />
          )}
          <Select label="Weights" hideLabel options={WEIGHTS} value={weights} onChange={setWeights} />
          <Button icon={Table2} command={teamCommands.measureTable}>
            Measure a table…
          </Button>
          {path !== null && (
            <Button icon={X} label="Back to the project's ratings" onPress={() => table.set(null)} />
          )}
        </div>
        {outcome &&
          ("message" in outcome ? (
            <p role="alert" className="review-note selectable">
              {outcome.message}
            </p>
          ) : (
            <Report measured={outcome} />
          ))}
      </div>
    </div>
  );
}

const COEFFICIENTS = ["gwet", "krippendorff", "fleiss", "conger"] as const;

function Report({ measured: { report, raters, blind, warnings } }: { measured: Measured }): ReactNode {
  const { overall, by_dimension, by_category, means, disputed } = report;
  if (overall.items === 0 && blind.length === 0) {
    return (
      <EmptyState icon={Handshake} title="No ratings yet">
        Agreement needs items that two people have rated. Hand out packets, and merge what comes back.
      </EmptyState>
    );
  }
  const groups: [string, [string, Figures][]][] = [
    ["all", [["All ratings", overall]]],
    ["dimensions", by_dimension],
    ["categories", by_category],
  ];
  const reasons = groups.flatMap(([, rows]) =>
    rows.flatMap(([, figures]) => COEFFICIENTS.flatMap((name) => figures[name].undefined ?? [])),
  );
  const notes = [...new Set(reasons)];
  return (
    <>
      {warnings.map(({ message }) => (
        <p key={message} className="review-note small">
          {message}
        </p>
      ))}
      <p className="agreement-reading selectable">{overall.reading}</p>
      <table className="figures agreement" aria-label="Agreement">
        <thead>
          <tr>
            <th>Coefficient, ± standard error, 95% interval</th>
            <th>Rated twice</th>
            {overall.names.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        {groups.map(([group, rows]) => (
          <tbody key={group}>
            {rows.map(([name, figures]) => (
              <tr key={name} title={figures.reading}>
                <td>
                  {name || "None named"}
                  {!figures.is_enough && <div className="small faint">Too few ratings to say</div>}
                </td>
                <td>{figures.items_rated_twice.toLocaleString("en")}</td>
                {COEFFICIENTS.map((coefficient) => (
                  <Cell key={coefficient} estimate={figures[coefficient]} notes={notes} />
                ))}
              </tr>
            ))}
          </tbody>
        ))}
      </table>
      <div className="small soft">
        <p>{overall.basis}.</p>
        {notes.map((note, at) => (
          <p key={note}>
            <sup>{at + 1}</sup> {note}
          </p>
        ))}
      </div>
      {means.length > 0 && <MeansPlot means={means} scale={overall.scale} />}
      {blind.length > 0 && (
        <section>
          <h2 className="section-title">
            Blind answers<span className="soft">The last is the human baseline</span>
          </h2>
          <div className="review-baseline">
            {blind.map(({ stage, answers, accuracy, ci95 }) => (
              <div key={stage} className="review-card">
                <span className="label">{STAGES[stage]}</span>
                <b>{percent(accuracy)}</b>
                <span className="small soft">
                  {percent(ci95[0])} to {percent(ci95[1])}, of {answers.toLocaleString("en")}
                </span>
              </div>
            ))}
          </div>
        </section>
      )}
      {disputed.length > 0 && (
        <section>
          <h2 className="section-title">Where raters differ most</h2>
          {disputed.map(({ name, item, dimension, ratings }) => (
            <div key={`${item} ${name} ${dimension}`} className="row review-dispute">
              <bdi className="grow one-line">{name}</bdi>
              <span className="soft">{dimension}</span>
              <span className="one-line">
                {ratings.map(([rater, rating]) => `${raters[rater]}: ${rating}`).join(", ")}
              </span>
              {item !== null && (
                <Button onPress={() => dialog.set(<SettleDialog id={item} />)}>Settle…</Button>
              )}
            </div>
          ))}
        </section>
      )}
    </>
  );
}

function percent(share: number | null): string {
  return `${Math.round((share ?? 0) * 100)}%`;
}

function Cell({ estimate, notes }: { estimate: Estimate; notes: string[] }): ReactNode {
  const { coefficient, se, ci95 } = estimate;
  return (
    <td>
      <b>{coefficient?.toFixed(3) ?? "n/a"}</b>
      {se !== null && <span className="soft"> ± {se.toFixed(3)}</span>}
      {estimate.undefined !== null && (
        <sup title={estimate.undefined}> {notes.indexOf(estimate.undefined) + 1}</sup>
      )}
      {ci95 && <div className="small faint">{ci95.map((end) => end?.toFixed(2)).join(" to ")}</div>}
    </td>
  );
}
