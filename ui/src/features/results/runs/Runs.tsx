import { ListX, Pencil, Trash2, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { backend, GIVEN, type RunCard } from "../../../backend";
import { UNDO_KEYS } from "../../../commands/chords";
import { Button, Dialog, dialog } from "../../../components";
import { notify } from "../../../state/notices";
import { write } from "../../../state/project";
import { count } from "../../../text";
import { resultCommands } from "../commands";
import { FigureView } from "../figures/FigureView";
import { ChosenRun, FacetPicker } from "../pickers";
import { useChoices } from "../view";
import { RunDialog } from "./RunDialog";

const MOST_IDS = 2000;

export function Runs(): ReactNode {
  const { overview, run, facet } = useChoices();
  const cards = overview?.runs.filter((card) => !card.is_human) ?? [];
  return (
    <div className="pane-body result-page">
      <ul className="run-cards" aria-label="Runs">
        {cards.map((card) => (
          <Card key={card.run.id} card={card} cards={cards} />
        ))}
      </ul>
      <FigureView spec={{ figure: "coverage" }}>
        <Button look="quiet" command={resultCommands.addForRelease}>
          Add runs of a particular release…
        </Button>
      </FigureView>
      {run && (
        <FigureView spec={{ figure: "breakdown", run: run.run.id, by: facet }}>
          <ChosenRun />
          <FacetPicker />
        </FigureView>
      )}
    </div>
  );
}

function Card({ card, cards }: { card: RunCard; cards: RunCard[] }): ReactNode {
  const { run, accuracy, scored, problems, missing } = card;
  const baseline = cards.find((other) => other.run.id === run.baseline)?.run.name;
  const facts = [
    run.model !== run.name && run.model,
    GIVEN.find(([given]) => given === run.given)?.[1],
    baseline && `against ${baseline}`,
  ];
  const remove = async (): Promise<void> => {
    if ((await write(() => backend.removeRun(run.id))) === null)
      notify(`Removed “${run.name}”. ${UNDO_KEYS} brings it back.`);
  };
  const showMissing = (): void =>
    dialog.set(
      <Dialog title={`${count(missing.length, "question")} with no row in ${run.name}`}>
        <p className="selectable">
          {missing.slice(0, MOST_IDS).join(", ")}
          {missing.length > MOST_IDS && ", …"}
        </p>
      </Dialog>,
    );
  return (
    <li className="run-card">
      <div className="row">
        <h3 className="grow one-line" dir="auto">
          {run.name}
        </h3>
        {missing.length > 0 && (
          <Button icon={ListX} label={`List the ids that ${run.name} lacks`} onPress={showMissing} />
        )}
        <Button
          look="quiet"
          icon={Pencil}
          aria-label={`Describe ${run.name}`}
          onPress={() => dialog.set(<RunDialog card={card} cards={cards} />)}
        >
          Describe…
        </Button>
        <Button icon={Trash2} label={`Remove ${run.name}`} onPress={remove} />
      </div>
      <p className="soft">
        {scored > 0 ? `${accuracy}% of ${count(scored, "row")}` : "No row could be scored"} ·{" "}
        {facts.filter(Boolean).join(" · ")}
      </p>
      <p className="faint small one-line">{run.origin}</p>
      {problems.map((problem) => (
        <p key={problem} className="row small run-problem">
          <TriangleAlert />
          <span className="selectable">{problem}</span>
        </p>
      ))}
    </li>
  );
}
