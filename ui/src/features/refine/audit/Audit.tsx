import "./audit.css";

import { ChartNoAxesGantt, Scale } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type Figures, type Guesser, type Leak, type YesNo } from "../../../backend";
import { useCommands } from "../../../commands";
import { exchangeCommands } from "../../../commands/exchange";
import { listCommands } from "../../../commands/list";
import { projectCommands } from "../../../commands/project";
import { Button, EmptyState, Split } from "../../../components";
import { type Embedding, useEmbedding } from "../../../models/embedding";
import { showModels } from "../../../models/Models";
import { useProjectQuery } from "../../../state/project";
import { remembered, Store, useStore } from "../../../state/store";
import { count, percent } from "../../../text";
import { TAXONOMY_READS } from "../view";
import { Leaks } from "./Leaks";
import { Plot } from "./Plot";
import { GUESSERS } from "./words";

const detailWidth = remembered("audit detail width", innerWidth < 1400 ? 350 : 420);
/** Outlasts a visit to one of the items. */
const chosen = new Store<{ category: string; guesser: Guesser; key?: string } | null>(null);

export function Audit(): ReactNode {
  const meaning = useEmbedding();
  const wantsMeaning = meaning.state === "ready";
  const audit = useProjectQuery(TAXONOMY_READS, ["audit", wantsMeaning], () => backend.audit(wantsMeaning), {
    keepPrevious: true,
  }).data;
  const byMeaning = audit?.overall?.guessers.some((one) => one.guesser === "embeddings") ?? false;
  const choice = useStore(chosen);
  const categories = audit?.categories ?? [];
  // Weighted by size, so that a category of three items does not come first by luck.
  const gain = ({ blind, chance, items }: Figures): number => ((blind ?? 0) - (chance ?? 0)) * items;
  const picked = categories.find(({ name }) => name === choice?.category);
  const category = picked ?? categories.toSorted((a, b) => gain(b.figures) - gain(a.figures))[0];
  const guesser =
    picked?.figures.guessers.find((one) => one.guesser === choice?.guesser)?.guesser ??
    category?.figures.best ??
    "option-text";
  const key = picked && choice?.key;

  useCommands(listCommands, {
    move: (pressed) => {
      if (!category) return;
      const guessers = category.figures.guessers.map((one) => one.guesser);
      const [down, across] =
        { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[pressed] ?? [];
      chosen.set({
        category: (categories[categories.indexOf(category) + (down ?? 0)] ?? category).name,
        guesser: guessers[guessers.indexOf(guesser) + (across ?? 0)] ?? guesser,
      });
    },
  });

  if (!audit) return <p className="waiting">Guessing without the pictures…</p>;
  if (!audit.overall || !category) {
    return (
      <EmptyState
        icon={ChartNoAxesGantt}
        title="Nothing to audit yet"
        actions={<Button command={projectCommands.importBenchmark}>Import a benchmark…</Button>}
      >
        Once there are finished items, this shows how many can be answered without seeing or hearing anything.
      </EmptyState>
    );
  }
  const leak: Leak = key === undefined ? { by: "guesser", guesser } : { by: "key", text: key };
  const side = (
    <Leaks
      key={category.name}
      category={category}
      leak={leak}
      byMeaning={byMeaning}
      chooseKey={(key) => chosen.set({ category: category.name, guesser, key })}
    />
  );
  return (
    <Split label="what leaks" width={detailWidth} at="end" side={side}>
      <div className="pane-body stack audit">
        <Summary overall={audit.overall} yesNo={audit.yes_no} meaning={meaning} />
        {!byMeaning && <MeaningNotTried meaning={meaning} />}
        <Plot
          overall={audit.overall}
          categories={categories}
          category={category.name}
          guesser={guesser}
          choose={(category, guesser) => chosen.set({ category, guesser })}
        />
      </div>
    </Split>
  );
}

function MeaningNotTried({ meaning: { state, progress, failure } }: { meaning: Embedding }): ReactNode {
  const isWorking = state === "working" || state === "ready";
  return (
    <p className="row soft audit-meaning" data-testid="meaning" data-state={state}>
      <span className="grow">
        {isWorking
          ? (progress ?? "Guessing by meaning…")
          : `Guessing by meaning was not tried, and may score more. ${failure?.message ?? "It needs the model MiniLM."}`}
      </span>
      {!isWorking && <Button onPress={showModels}>Models…</Button>}
    </p>
  );
}

type SummaryProps = { overall: Figures; yesNo: YesNo; meaning: Embedding };

function Summary({ overall, yesNo, meaning: { state } }: SummaryProps): ReactNode {
  const enabled = state === "ready" || state === "absent";
  const balance = useProjectQuery(["item"], ["balance", state], backend.previewBalance, { enabled }).data;
  const leaks = overall.guessers.some((one) => one.leaks);
  return (
    <div className="audit-summary">
      <div data-testid="blind">
        <span className="label">Right without the media</span>
        <strong>{percent(overall.blind)}%</strong>
        <span className="soft">
          Chance is {percent(overall.chance)}%.{" "}
          {leaks ? `${GUESSERS[overall.best].title} leaks most.` : "The difference is within luck."}
        </span>
      </div>
      {yesNo.items > 0 && (
        <div data-testid="yes-no">
          <span className="label">Yes/no questions answered yes</span>
          <strong>
            {yesNo.yes.toLocaleString("en")} of {yesNo.items.toLocaleString("en")}
          </strong>
          <span className="soft">About half should be. Strict refinement proposes “no” questions.</span>
        </div>
      )}
      <div data-testid="balanced">
        <span className="label">Largest subset found at chance</span>
        <strong>{balance ? count(balance.kept, "item") : "…"}</strong>
        <span className="row soft">
          <span className="grow">{balance && `of ${balance.of.toLocaleString("en")}`}</span>
          <Button icon={Scale} command={exchangeCommands.exportBalanced}>
            Export it…
          </Button>
        </span>
      </div>
    </div>
  );
}
