/** The lead's page. Every figure on it opens its items. */

import "./overview.css";

import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { type Among, backend, type NextStep, type Overview as Standing } from "../../../backend";
import { run } from "../../../commands";
import { projectCommands } from "../../../commands/project";
import { Button, dialog } from "../../../components";
import { goTo, sourcesAmong } from "../../../state/place";
import { useProjectQuery } from "../../../state/project";
import { teamCommands } from "../commands";
import { showReview } from "../queries";
import { DrawDialog } from "../Rounds";
import { Categories } from "./Categories";
import { Figure, showItems } from "./Figure";

export function Overview(): ReactNode {
  const standing = useProjectQuery(["any"], ["overview"], backend.overview).data;
  if (standing === undefined) return null;
  return (
    <div className="pane-body">
      <div className="review-page stack overview-page">
        <Next step={standing.next} />
        <Categories categories={standing.categories} />
        <div className="overview-parts">
          <People people={standing.people} />
          <Blocks blocks={standing.blocks} />
          <Sources sources={standing.sources} />
        </div>
      </div>
    </div>
  );
}

const PLACES = {
  library: ["Go to the Library", () => goTo("library")],
  conflicts: ["Settle them", () => showReview("conflicts")],
  decide: ["Decide", () => showReview("decisions")],
  merge: ["Merge…", () => run(teamCommands.merge)],
  draw: ["Draw a round…", () => dialog.set(<DrawDialog />)],
  export: ["Export…", () => run(projectCommands.exportBenchmark)],
} as const;

function Next({ step: { title, detail, place } }: { step: NextStep }): ReactNode {
  const [verb, go] =
    typeof place === "string"
      ? PLACES[place]
      : (["Show them", () => showItems({ among: [place.items, detail] })] as const);
  return (
    <section className="row overview-next" aria-label="The next thing to do">
      <div className="grow">
        <p className="label">Next</p>
        <h2 dir="auto">{title}</h2>
        <p className="soft">{detail}</p>
      </div>
      {place === "merge" && <Button command={teamCommands.handOut}>Hand out…</Button>}
      <Button look="primary" icon={ArrowRight} onPress={go}>
        {verb}
      </Button>
    </section>
  );
}

function People({ people }: Pick<Standing, "people">): ReactNode {
  const cell = (number: number, among: Among, title: string): ReactNode => (
    <td>
      <Figure number={number} label={title} open={() => showItems({ among: [among, title] })} />
    </td>
  );
  return (
    <table className="figures" aria-label="Who owes what">
      <thead>
        <tr>
          <th>Who owes what</th>
          <th>Written</th>
          <th>To mend</th>
          <th>To rate</th>
        </tr>
      </thead>
      <tbody>
        {people.map(({ name, written, came_back, waiting }) => (
          <tr key={name}>
            <td dir="auto">{name}</td>
            {cell(written, { written_by: name }, `Written by ${name}`)}
            {cell(came_back, { to_mend_by: name }, `For ${name} to mend`)}
            {cell(waiting, { to_rate_by: name }, `For ${name} to rate`)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

type Line = { title: string; number: number; open: () => void };

function Lines({
  heading,
  unit,
  lines,
  none,
}: {
  heading: string;
  unit: string;
  lines: Line[];
  none: string;
}): ReactNode {
  return (
    <table className="figures" aria-label={heading}>
      <thead>
        <tr>
          <th>{heading}</th>
          <th>{unit}</th>
        </tr>
      </thead>
      <tbody>
        {lines.map(({ title, number, open }) => (
          <tr key={title}>
            <td>{title}</td>
            <td>
              <Figure number={number} label={title} open={open} />
            </td>
          </tr>
        ))}
        {lines.length === 0 && (
          <tr>
            <td className="soft" colSpan={2}>
              {none}
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

function Blocks({ blocks }: Pick<Standing, "blocks">): ReactNode {
  const lines = blocks.map(({ code, title, items }) => ({
    title,
    number: items,
    open: () => showItems({ among: [{ blocked_by: code }, title] }),
  }));
  return <Lines heading="What blocks a release" unit="Items" lines={lines} none="Nothing" />;
}

function Sources({ sources }: Pick<Standing, "sources">): ReactNode {
  const lines = sources.map(([title, ids]) => ({
    title,
    number: ids.length,
    open: () => {
      sourcesAmong.set({ title, ids });
      goTo("library");
    },
  }));
  return (
    <Lines heading="Sources" unit="Files" lines={lines.filter(({ number }) => number > 0)} none="None yet" />
  );
}
