import { Paperclip, X } from "lucide-react";
import type { ReactNode } from "react";
import {
  type Aspect,
  backend,
  chooseFiles,
  GIVEN,
  RUN_EXTENSIONS,
  type Run,
  type RunCard,
  type RunId,
} from "../../../backend";
import {
  Button,
  FormDialog,
  GrowingText,
  Select,
  SuggestField,
  TextField,
  useDialogState,
} from "../../../components";
import { notify } from "../../../state/notices";
import { fileName } from "../../../text";

const ASPECTS = ["consistency", "adherence"] as const;

export function RunDialog({ card, cards }: { card: RunCard; cards: RunCard[] }): ReactNode {
  const [run, setRun] = useDialogState(["run", card.run, "run"], card.run);
  const [tags, setTags] = useDialogState(["run", card.run, "tags"], card.run.format.tags.join(", "));
  const [steps, setSteps] = useDialogState(["run", card.run, "steps"], card.run.format.steps.join("\n"));
  const [files, setFiles] = useDialogState<string[]>(["run", card.run, "files"], []);
  const [dropped, setDropped] = useDialogState<Aspect[]>(["run", card.run, "dropped"], []);
  const change = (part: Partial<Run>): void => setRun({ ...run, ...part });
  const others = cards.filter((other) => other.run.id !== run.id).map((other) => other.run);

  const save = async (): Promise<void> => {
    const format = { tags: tags.split(/[\s,]+/), steps: steps.split("\n") };
    const warnings = await backend.reviseRun({ ...run, format }, files, dropped);
    if (files.length > 0) notify("Attached the verdicts.", warnings);
  };
  const attach = async (): Promise<void> =>
    setFiles(await chooseFiles("Attach verdicts", { name: "Tables", extensions: RUN_EXTENSIONS }));
  return (
    <FormDialog title="Describe the run" verb="Save" isReady={run.name.trim() !== ""} save={save}>
      <div className="row run-form-row">
        <TextField label="Name" value={run.name} onChange={(name) => change({ name })} autoFocus />
        <SuggestField
          label="Model"
          value={run.model}
          suggestions={[...new Set(others.map(({ model }) => model))]}
          onChange={(model) => change({ model })}
        />
      </div>
      <div className="row run-form-row">
        <Select
          label="It was given"
          options={[...GIVEN]}
          value={run.given}
          onChange={(given) => change({ given })}
        />
        <Select<RunId | null>
          label="Baseline"
          options={[[null, "None"], ...others.map(({ id, name }) => [id, name] as const)]}
          value={others.some(({ id }) => id === run.baseline) ? run.baseline : null}
          onChange={(baseline) => change({ baseline })}
        />
      </div>
      <p className="faint small">
        The baseline is the run that this one departs from: before a refinement, unperturbed, or asked without
        the instructions.
      </p>
      <TextField
        label="Tags that the prompt asked for, in order"
        placeholder="think, answer"
        value={tags}
        onChange={setTags}
      />
      <div className="field">
        <span className="label">Words that it asked every reply to have, one step a line</span>
        <GrowingText
          label="Steps that the prompt asked for"
          placeholder="Step 1"
          value={steps}
          onChange={setSteps}
        />
      </div>
      <div className="field">
        <span className="label">A judge's verdicts, in place of Clipwright's rules</span>
        {ASPECTS.map((aspect, at) => {
          const judge = card.judges[at];
          return (
            judge &&
            !dropped.includes(aspect) && (
              <div key={aspect} className="row">
                <span className="grow one-line">
                  On {aspect}: {judge}
                </span>
                <Button
                  icon={X}
                  label={`Drop the verdicts on ${aspect}`}
                  onPress={() => setDropped([...dropped, aspect])}
                />
              </div>
            )
          );
        })}
        <div className="row">
          <Button icon={Paperclip} onPress={attach}>
            Attach…
          </Button>
          <span className="grow one-line soft">
            {files.map(fileName).join(", ") || "A table of ids, with “consistency” or “adherence”"}
          </span>
        </div>
      </div>
    </FormDialog>
  );
}
