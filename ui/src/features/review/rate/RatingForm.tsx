import { FilePenLine, GraduationCap, MessageSquarePlus } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Dimension, RatingStep, ReviewSheet, Rubric } from "../../../backend";
import { useCommands } from "../../../commands";
import { spelled } from "../../../commands/chords";
import { Badge, Button, dialog, Keys } from "../../../components";
import { Question } from "../../../item/Question";
import { ratingCommands, talkCommands } from "../commands";
import { BlindMarks, RatingsTable, scoreOn } from "../Findings";
import { Composer } from "../talk/Composer";
import { sendDraft } from "../talk/draft";
import type { Footage } from "../talk/footage";
import { Differences, SuggestDialog, Suggestions } from "../talk/Suggestions";
import { Threads } from "../talk/Threads";

type Props = {
  sheet: ReviewSheet;
  rubric: Rubric;
  footage: Footage | null;
  rate: (step: RatingStep) => unknown;
};

const KEYED_TAGS = 9;

export function RatingForm({ sheet, rubric, footage, rate }: Props): ReactNode {
  const { dimensions, tags } = rubric;
  const [at, setAt] = useState(() =>
    Math.max(
      0,
      dimensions.findIndex(({ id }) => scoreOn(sheet.scores, id) === undefined),
    ),
  );
  const score = (place: number, value: number): void => {
    const dimension = dimensions[place];
    if (dimension) rate({ score: [dimension.id, value] });
    setAt(Math.min(place + 1, dimensions.length));
  };
  const toggleTag = (place: number): unknown => tags[place] && rate({ toggle_tag: tags[place].id });
  useCommands(ratingCommands, {
    score: (key) => score(at, Number(key)),
    previousScale: () => setAt(Math.max(0, at - 1)),
    nextScale: () => setAt((at + 1) % (dimensions.length + 1)),
    tag: (chord) => toggleTag(Number(chord.at(-1)) - 1),
    finish: () => {
      void sendDraft(sheet.item, footage);
      rate("finish");
    },
  });
  useCommands(talkCommands, { suggest: () => dialog.set(<SuggestDialog sheet={sheet} />) });
  const talk = { item: sheet.item, options: sheet.options, threads: sheet.threads, footage };
  const end = useRef<HTMLFieldSetElement>(null);
  useEffect(
    () => void (at === dimensions.length && end.current?.scrollIntoView({ block: "nearest" })),
    [at, dimensions.length],
  );

  const chosen = sheet.answers.at(-1)?.[0].chosen ?? [];
  const options = sheet.options.map(([id, text]) => ({
    text,
    key: sheet.keys?.includes(id) ?? false,
    note: chosen.includes(id) && <Badge>Yours</Badge>,
  }));
  return (
    <>
      <div className="pane-body stack review-body">
        <Standing sheet={sheet} />
        <div>
          {sheet.category && <p className="label">{sheet.category}</p>}
          <Question question={{ ...sheet, options }} isNumbered />
        </div>
        <BlindMarks answers={sheet.answers.map(([{ stage }, right]) => [stage, right === true])} />
        <div>
          {dimensions.map((dimension, place) => (
            <Scale
              key={dimension.id}
              dimension={dimension}
              value={scoreOn(sheet.scores, dimension.id)}
              reference={scoreOn(sheet.reference, dimension.id)}
              isCurrent={place === at}
              onScore={(value) => score(place, value)}
            />
          ))}
        </div>
        <fieldset className="review-tags" ref={end}>
          <legend className="label">Failure tags: {spelled("Alt+number")}</legend>
          {tags.map(({ id, name, severity }, place) => (
            <button
              key={id}
              type="button"
              aria-pressed={sheet.tags.includes(id)}
              title={`Severity: ${severity}`}
              onClick={() => toggleTag(place)}
            >
              {place < KEYED_TAGS && <kbd>{place + 1}</kbd>}
              <span className="grow one-line">{name}</span>
            </button>
          ))}
        </fieldset>
        {sheet.others.length > 0 && <RatingsTable rubric={rubric} ratings={sheet.others} />}
        <Suggestions suggestions={sheet.suggestions} mayDecide={false} />
        <Threads {...talk} />
      </div>
      <Composer {...talk} />
      <div className="row review-actions">
        <Button look="quiet" icon={MessageSquarePlus} command={talkCommands.comment}>
          Comment
        </Button>
        <Button look="quiet" icon={FilePenLine} command={talkCommands.suggest}>
          Suggest…
        </Button>
        <span className="grow" />
        <Button look="primary" command={ratingCommands.finish}>
          {sheet.state === "given" ? "Go on" : "Finish"} <Keys command={ratingCommands.finish} />
        </Button>
      </div>
    </>
  );
}

/** Why this item is here, where it is not simply the next one. */
function Standing({ sheet: { calibration, changes, state, first } }: { sheet: ReviewSheet }): ReactNode {
  if (state === "given") {
    const scores = first && ` (${first.scores.map(({ value }) => value).join(", ")})`;
    return (
      <p className="review-note small">
        Your first scores{scores} count. A change is kept as a second opinion.
      </p>
    );
  }
  if (calibration) {
    return (
      <p className="row review-note small">
        <GraduationCap />
        Calibration {calibration[0]} of {calibration[1]}: practice, which does not count. Keep 0 and 5 for
        plain cases.
      </p>
    );
  }
  if (state === "practice")
    return (
      <p className="review-note small">
        You scored this in calibration. Confirm your scores, or change them.
      </p>
    );
  if (changes.length === 0) return null;
  return (
    <div className="review-note">
      <p className="small">Edited since you rated it:</p>
      <Differences differences={changes} />
    </div>
  );
}

type ScaleProps = {
  dimension: Dimension;
  value?: number;
  reference?: number;
  isCurrent: boolean;
  onScore: (value: number) => void;
};

function Scale({
  dimension: { name, question, anchors },
  value,
  reference,
  isCurrent,
  onScore,
}: ScaleProps): ReactNode {
  const box = useRef<HTMLFieldSetElement>(null);
  useEffect(() => void (isCurrent && box.current?.scrollIntoView({ block: "nearest" })), [isCurrent]);
  const steps = anchors.map((anchor, score) => ({ anchor, score }));
  return (
    <fieldset className="review-scale" aria-label={name} aria-current={isCurrent} ref={box}>
      <div className="row">
        <h3 className="grow one-line">{name}</h3>
        {reference !== undefined && <span className="small soft">The lead gave {reference}</span>}
        <div className="review-scores">
          {steps.map(({ anchor, score }) => (
            <button
              key={score}
              type="button"
              title={anchor}
              aria-label={`${score}: ${anchor}`}
              aria-pressed={score === value}
              onClick={() => onScore(score)}
            >
              {score}
            </button>
          ))}
        </div>
      </div>
      {isCurrent ? (
        <div className="review-anchors small">
          <p className="soft">{question}</p>
          {steps.map(({ anchor, score }) => (
            <p key={score} className="row">
              <b>{score}</b>
              {anchor}
            </p>
          ))}
        </div>
      ) : (
        value !== undefined && <p className="small soft one-line">{anchors[value]}</p>
      )}
    </fieldset>
  );
}
