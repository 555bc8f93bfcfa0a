import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import {
  backend,
  type Dimension,
  newId,
  type Rubric,
  SCORES,
  type Stage,
  TAG_VERDICTS,
  type TagSeverity,
} from "../../backend";
import {
  Button,
  Checkbox,
  FormDialog,
  NumberField,
  Segmented,
  Select,
  TextField,
  useDialogState,
} from "../../components";
import { STAGES } from "./queries";

const SEVERITIES = TAG_VERDICTS.map(([severity, verdict]): [TagSeverity, string] => [
  severity,
  `${severity.charAt(0).toUpperCase()}${severity.slice(1)}: ${verdict}`,
]);

/** The list with a change to one entry, or without it. */
function edited<T extends { id: string }>(list: T[], id: string, change: Partial<T> | null): T[] {
  return list.flatMap((entry) => (entry.id !== id ? [entry] : change ? [{ ...entry, ...change }] : []));
}

export function RubricDialog({ saved }: { saved: Rubric }): ReactNode {
  const [rubric, setRubric] = useDialogState(["rubric", saved, "rubric"], saved);
  const [part, setPart] = useDialogState<"scales" | "tags">(["rubric", saved, "part"], "scales");
  const change = (parts: Partial<Rubric>): void => setRubric({ ...rubric, ...parts });
  const { dimensions, tags, pass } = rubric;
  const add = (): void =>
    change(
      part === "scales"
        ? {
            dimensions: [
              ...dimensions,
              { id: newId(), name: "", question: "", anchors: ["", "", "", "", "", ""] },
            ],
          }
        : { tags: [...tags, { id: newId(), name: "", severity: "medium" }] },
    );
  return (
    <FormDialog title="The rubric" verb="Save" wide save={() => backend.saveRubric(rubric)}>
      <div className="row review-controls">
        <div className="field">
          <span className="label">Stages of the blind answer</span>
          <Segmented
            label="Stages of the blind answer"
            allows="several"
            options={Object.entries(STAGES) as [Stage, string][]}
            chosen={rubric.stages}
            onChange={(stages) => change({ stages })}
          />
        </div>
        <NumberField
          label="Calibration items a category"
          value={rubric.calibration}
          least={0}
          onChange={(calibration) => change({ calibration })}
        />
        <span className="grow" />
        <Segmented
          label="Part"
          options={[
            ["scales", "Scales"],
            ["tags", "Failure tags"],
          ]}
          chosen={[part]}
          onChange={([chosen]) => chosen && setPart(chosen)}
        />
        <Button icon={Plus} onPress={add}>
          Add
        </Button>
      </div>
      <fieldset className="row review-card rubric-rule">
        <legend className="label">An item passes if it has no failure tag, and</legend>
        <Select
          label="Least score"
          hideLabel
          options={SCORES.map((score): [number, string] => [score, `every score is at least ${score}`])}
          value={pass.least_score}
          onChange={(least_score) => change({ pass: { ...pass, least_score } })}
        />
        <Checkbox
          checked={pass.must_be_solved}
          onChange={(must_be_solved) => change({ pass: { ...pass, must_be_solved } })}
        >
          most answer it rightly with everything in view
        </Checkbox>
        <Checkbox
          checked={pass.must_need_media}
          onChange={(must_need_media) => change({ pass: { ...pass, must_need_media } })}
        >
          no more than half do so from the text alone
        </Checkbox>
      </fieldset>
      <div className="rubric-parts">
        {part === "scales" &&
          dimensions.map((dimension) => (
            <ScaleFields
              key={dimension.id}
              dimension={dimension}
              onChange={(parts) => change({ dimensions: edited(dimensions, dimension.id, parts) })}
            />
          ))}
        {part === "tags" &&
          tags.map(({ id, name, severity }, at) => (
            <div key={id} className="row review-controls">
              <TextField
                label={`Tag ${at + 1}`}
                value={name}
                autoFocus={name === ""}
                onChange={(name) => change({ tags: edited(tags, id, { name }) })}
              />
              <Select
                label={`Severity of ${name}`}
                hideLabel
                options={SEVERITIES}
                value={severity}
                onChange={(severity) => change({ tags: edited(tags, id, { severity }) })}
              />
              <Button
                icon={Trash2}
                label={`Remove ${name}`}
                onPress={() => change({ tags: edited(tags, id, null) })}
              />
            </div>
          ))}
      </div>
    </FormDialog>
  );
}

function ScaleFields({
  dimension,
  onChange,
}: {
  dimension: Dimension;
  onChange: (parts: Partial<Dimension> | null) => void;
}): ReactNode {
  const { name, question, anchors } = dimension;
  return (
    <fieldset className="review-card" aria-label={name}>
      <div className="row review-controls">
        <TextField
          label="Name"
          value={name}
          autoFocus={name === ""}
          onChange={(name) => onChange({ name })}
        />
        <Button icon={Trash2} label={`Remove ${name}`} onPress={() => onChange(null)} />
      </div>
      <TextField label="Question" value={question} onChange={(question) => onChange({ question })} />
      <div className="rubric-anchors">
        {SCORES.map((score) => (
          <TextField
            key={score}
            label={String(score)}
            value={anchors[score] ?? ""}
            onChange={(text) => onChange({ anchors: anchors.with(score, text) as Dimension["anchors"] })}
          />
        ))}
      </div>
    </fieldset>
  );
}
