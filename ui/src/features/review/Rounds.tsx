import { Check, Repeat2, Sparkle } from "lucide-react";
import type { ReactNode } from "react";
import {
  backend,
  type CategoryRounds,
  type PersonProgress,
  QUIET_ROUNDS,
  type RoundId,
  type RoundsOverview,
  type TagFinding,
} from "../../backend";
import {
  Badge,
  Button,
  Checkbox,
  dialog,
  EmptyState,
  FormDialog,
  NumberField,
  Select,
  TextField,
  useDialogState,
} from "../../components";
import { useFacets } from "../../item/queries";
import { notify } from "../../state/notices";
import { count } from "../../text";
import { teamCommands } from "./commands";
import { showReview, useReviewQuery } from "./queries";

export function useRounds(): RoundsOverview | undefined {
  return useReviewQuery(["rounds"], backend.rounds);
}

export function Rounds(): ReactNode {
  const overview = useRounds();
  const people = useReviewQuery(["people"], backend.people);
  if (overview === undefined) return null;
  const draw = (
    <Button look="primary" command={teamCommands.draw}>
      Draw round {overview.rounds + 1}…
    </Button>
  );
  return (
    <div className="pane-body">
      <div className="review-page stack">
        {people !== undefined && people.length > 0 && <People people={people} />}
        {overview.rounds === 0 ? (
          <EmptyState icon={Repeat2} title="No round yet" actions={draw}>
            A round gives a sample of each category to two raters. Write a rule for each new kind of failure;
            a category is done after {QUIET_ROUNDS} rounds with none.
          </EmptyState>
        ) : (
          <div className="row">
            <h2 className="section-title grow">Rounds</h2>
            {draw}
          </div>
        )}
        {overview.categories.map((category) => (
          <Category key={category.name} category={category} />
        ))}
      </div>
    </div>
  );
}

const COLUMNS = [
  ["written", "Written"],
  ["accepted", "Accepted"],
  ["came_back", "Came back"],
  ["assigned", "Assigned"],
  ["waiting", "Still to rate"],
  ["rated", "Rated"],
  ["stale", "Stale"],
] as const;

function People({ people }: { people: PersonProgress[] }): ReactNode {
  return (
    <table className="figures" aria-label="People">
      <thead>
        <tr>
          <th>Person</th>
          {COLUMNS.map(([name, title]) => (
            <th key={name}>{title}</th>
          ))}
          <td />
        </tr>
      </thead>
      <tbody>
        {people.map((person) => (
          <tr key={person.name}>
            <td>{person.name}</td>
            {COLUMNS.map(([name]) => (
              <td key={name}>
                {person[name] === 0 ? <span className="faint">–</span> : person[name].toLocaleString("en")}
              </td>
            ))}
            <td>
              {person.waiting > 0 && (
                <Button look="quiet" onPress={() => dialog.set(<DropOutDialog name={person.name} />)}>
                  Drops out…
                </Button>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function DropOutDialog({ name }: { name: string }): ReactNode {
  const [successor, setSuccessor] = useDialogState(["drop out", name], "");
  return (
    <FormDialog
      title={`${name} drops out`}
      verb="Pass the items on"
      save={async () => notify(await backend.dropOut(name, successor))}
    >
      <p className="soft">
        The ratings that have arrived still count. Merge their file first, if they have sent one.
      </p>
      <TextField
        label="Who takes the rest?"
        placeholder="The round's other raters"
        value={successor}
        onChange={setSuccessor}
        autoFocus
      />
    </FormDialog>
  );
}

function Category({ category: { name, rounds, quiet, done } }: { category: CategoryRounds }): ReactNode {
  return (
    <section className="review-card">
      <div className="row">
        <h3 className="grow">{name || "No category"}</h3>
        <Badge tone={done ? "good" : "plain"} icon={done ? Check : undefined}>
          {done ? "Done" : `${quiet} of ${QUIET_ROUNDS} rounds with nothing new`}
        </Badge>
      </div>
      {rounds.map(({ round, number, seed, items, rated, tags }) => (
        <div key={round} className="review-round">
          <div>
            Round {number}
            <p className="small soft">
              {rated} of {count(items, "item")} rated · seed {seed}
            </p>
          </div>
          <div>
            {tags.length === 0 && (
              <span className="faint">{rated < items ? "No failure so far" : "No failure"}</span>
            )}
            {tags.map((found) => (
              <div key={found.tag} className="row">
                <Badge tone={found.new ? "accent" : "plain"} icon={found.new ? Sparkle : undefined}>
                  {found.new && "New: "}
                  {found.name} × {found.items}
                </Badge>
                <bdi className="grow selectable">{found.rule}</bdi>
                <Button
                  look={found.new && !found.rule ? "plain" : "quiet"}
                  onPress={() => dialog.set(<RuleDialog round={round} category={name} found={found} />)}
                >
                  {found.rule ? "Edit the rule" : "Write a rule"}
                </Button>
              </div>
            ))}
          </div>
        </div>
      ))}
    </section>
  );
}

function RuleDialog({
  round,
  category,
  found,
}: {
  round: RoundId;
  category: string;
  found: TagFinding;
}): ReactNode {
  const [text, setText] = useDialogState(["rule", round, category, found.tag], found.rule);
  return (
    <FormDialog
      title={`A rule against “${found.name}”`}
      verb="Save"
      save={() => backend.writeRule(round, category, found.tag, text)}
    >
      <TextField
        label="What should authors do from now on?"
        placeholder="Begin each stem with something seen in the clip."
        value={text}
        onChange={setText}
        autoFocus
        spellCheck
      />
      <p className="small soft">It joins the assistant's prompts for this category. Empty it to remove it.</p>
    </FormDialog>
  );
}

export function DrawDialog(): ReactNode {
  const overview = useRounds();
  return overview && <DrawForm overview={overview} />;
}

function DrawForm({ overview }: { overview: RoundsOverview }): ReactNode {
  const [raters, setRaters] = useDialogState(["draw", "raters"], overview.raters.join(", "));
  const [each, setEach] = useDialogState(["draw", "each"], 10);
  const [seed, setSeed] = useDialogState(["draw", "seed"], overview.rounds + 1);
  const [category, setCategory] = useDialogState<string | null>(["draw", "category"], null);
  const [importedToo, setImportedToo] = useDialogState(["draw", "imported too"], false);
  const { categories } = useFacets();
  const draw = async (): Promise<void> => {
    notify(
      await backend.drawRound({
        raters: raters.split(/[,;]/),
        each,
        seed,
        category,
        imported_too: importedToo,
      }),
    );
    showReview("rounds");
  };
  return (
    <FormDialog title={`Draw round ${overview.rounds + 1}`} verb="Draw" save={draw}>
      <TextField
        label="Raters, with commas between their names"
        value={raters}
        onChange={setRaters}
        autoFocus
      />
      <Select<string | null>
        label="From"
        options={[
          [null, "Every category that is not done"],
          ...categories.map(([name]) => [name, name] as const),
        ]}
        value={category}
        onChange={setCategory}
      />
      <div className="row">
        <NumberField label="Items from each category" value={each} onChange={setEach} least={1} />
        <NumberField label="Seed" value={seed} onChange={setSeed} least={0} />
      </div>
      <Checkbox checked={importedToo} onChange={setImportedToo}>
        People may rate items that they only imported
      </Checkbox>
      <p className="small soft">
        Nobody gets an item that they wrote. Mended items come back, whatever the sample.
      </p>
    </FormDialog>
  );
}
