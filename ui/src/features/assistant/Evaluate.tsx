import { type ReactNode, useState } from "react";
import { startJob } from "../../assistant/jobs";
import { useEndpoint, useNotice } from "../../assistant/view";
import { LeavesTheMachine, NoEndpoint } from "../../assistant/Whereabouts";
import { backend, type Given, type Prompting, type ReleaseId, type RunId } from "../../backend";
import { Button, Checkbox, Segmented, Select, TextField } from "../../components";
import { freezeRelease } from "../../item/release";
import { notify, notifyFailure } from "../../state/notices";
import { itemQuery } from "../../state/place";
import { useProjectQuery } from "../../state/project";
import { count } from "../../text";

const GIVEN = [
  ["frames", "Frames"],
  ["clip", "Frames and sound"],
  ["subtitled", "Frames and subtitles"],
  ["sound", "Sound"],
  ["text", "Text alone"],
] as const;

const PROMPTINGS = [
  ["direct", "Direct"],
  ["reasoning", "Reasoning"],
  ["step-by-step", "Step by step"],
] as const;

export function Evaluate(): ReactNode {
  const card = useEndpoint();
  const choices = useProjectQuery(["release", "run"], ["to evaluate"], backend.evaluationChoices).data;
  const [typedModel, setModel] = useState("");
  const model = typedModel.trim() || null;
  const notice = useNotice(card && { ...card.endpoint, model: model ?? card.endpoint.model });
  if (card === null) return <NoEndpoint />;
  if (!card || !choices) return null;
  return (
    <>
      <LeavesTheMachine notice={notice} />
      <div className="pane-body">
        <div className="stack assistant-page">
          <TextField
            label="Model for the jobs on this page"
            placeholder={card.endpoint.model || "The server's only one"}
            spellCheck={false}
            value={typedModel}
            onChange={setModel}
          />
          <RunRelease
            model={model}
            releases={choices.releases.map(({ id, name, questions }) => [
              id,
              `${name} (${count(questions, "question")})`,
            ])}
          />
          <JudgeRun model={model} runs={choices.runs.map(({ id, name }) => [id, name])} />
          <section className="stack">
            <h2>Answer with no picture</h2>
            <p className="soft">
              The model tries every item from its words alone. Those that it gets right join the queue in
              Refine.
            </p>
            <div className="row">
              <Button onPress={() => startJob({ kind: "blind", items: [] }, model)}>Try the items</Button>
              <Button look="quiet" onPress={() => tryShownItems(model).catch(notifyFailure)}>
                Only those that the Items table shows
              </Button>
            </div>
          </section>
        </div>
      </div>
    </>
  );
}

async function tryShownItems(model: Parameters<typeof startJob>[1]): Promise<unknown> {
  const items = await backend.itemIds(itemQuery.get());
  // An empty list would mean every item.
  return items.length > 0
    ? startJob({ kind: "blind", items }, model)
    : notify("The Items table shows no item.");
}

/** The one that was chosen, while it is there, and otherwise the newest. */
function useChoice<Id>(options: [Id, string][]): [Id | undefined, (id: Id | undefined) => void] {
  const [chosen, choose] = useState<Id>();
  return [(options.find(([id]) => id === chosen) ?? options.at(-1))?.[0], choose];
}

function RunRelease({
  model,
  releases,
}: {
  model: string | null;
  releases: [ReleaseId, string][];
}): ReactNode {
  const [release, setRelease] = useChoice(releases);
  const [given, setGiven] = useState<Given>("frames");
  const [prompting, setPrompting] = useState<Prompting>("direct");
  const [keep_unmarked, setKeepUnmarked] = useState(false);
  const [name, setName] = useState("");
  const run = (): unknown =>
    release &&
    startJob({ kind: "run", release, given, prompting, keep_unmarked, name: name.trim() || null }, model);
  return (
    <section className="stack">
      <h2>Run a release</h2>
      <p className="soft">
        The model gets each question and its evidence, with no key, caption or narration. Its replies go to
        Results.
      </p>
      <div className="row fields">
        {release && <Select label="Release" options={releases} value={release} onChange={setRelease} />}
        {release && (
          <TextField
            label="Name of the run"
            placeholder="Made from the choices"
            value={name}
            onChange={setName}
          />
        )}
        <Button onPress={() => freezeRelease().then(() => setRelease(undefined))}>
          Freeze the items as a new release
        </Button>
      </div>
      <div className="row choices">
        <div className="field">
          <span className="label">The model is given</span>
          <Segmented
            label="The model is given"
            options={GIVEN}
            chosen={[given]}
            onChange={([one]) => one && setGiven(one)}
          />
        </div>
        <div className="field">
          <span className="label">Prompt</span>
          <Segmented
            label="Prompt"
            options={PROMPTINGS}
            chosen={[prompting]}
            onChange={([one]) => one && setPrompting(one)}
          />
        </div>
      </div>
      {given !== "frames" && given !== "text" && (
        <Checkbox checked={keep_unmarked} onChange={setKeepUnmarked}>
          What is not marked as narration is the work's own sound
        </Checkbox>
      )}
      <div className="row">
        <Button look="primary" isDisabled={!release} onPress={run}>
          Run
        </Button>
        {!release && (
          <span className="soft">There is no release yet. Freeze one, or export the benchmark.</span>
        )}
      </div>
    </section>
  );
}

function JudgeRun({ model, runs }: { model: string | null; runs: [RunId, string][] }): ReactNode {
  const [run, setRun] = useChoice(runs);
  return (
    <section className="stack">
      <h2>Judge a run</h2>
      <p className="soft">
        The model says whether each answer follows from its reasoning (FRS), and each reply from its
        instructions (IAS).
      </p>
      {run ? (
        <div className="row fields">
          <Select label="Run" options={runs} value={run} onChange={setRun} />
          <Button onPress={() => startJob({ kind: "judge", run }, model)}>Judge</Button>
        </div>
      ) : (
        <p className="faint">There is no run yet. Make one above, or add one in Results.</p>
      )}
    </section>
  );
}
