import { ChevronDown, ChevronUp, CircleCheckBig, ClipboardCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import {
  backend,
  type ItemId,
  type QueuePlace,
  type QueueScope,
  type RatingStep,
  type ReviewSheet,
} from "../../../backend";
import { useCommands } from "../../../commands";
import { windowCommands } from "../../../commands/project";
import { Button, EmptyState, Select, Split } from "../../../components";
import { status, write } from "../../../state/project";
import { remembered, useStore } from "../../../state/store";
import { count } from "../../../text";
import { queueCommands, teamCommands } from "../commands";
import { useReviewQuery, useRubric } from "../queries";
import { BlindAnswer } from "./BlindAnswer";
import { Evidence, useEvidencePlayer } from "./Evidence";
import { RatingForm } from "./RatingForm";

const sheetWidth = remembered("review sheet width", innerWidth < 1400 ? 440 : 500);

export const SCOPES: Record<QueueScope, string> = {
  assigned: "Assigned",
  "in-review": "In review",
  all: "All items",
};

function useSheet(scope: QueueScope | undefined, item: ItemId | null | undefined): ReviewSheet | null {
  return (
    useReviewQuery(["sheet", scope, item], async () =>
      scope && item ? backend.reviewSheet(scope, item) : null,
    ) ?? null
  );
}

export function Queue(): ReactNode {
  const [scope, setScope] = useState<QueueScope | null>(null);
  const [item, setItem] = useState<ItemId | null>(null);
  const place = useReviewQuery(["queue", scope, item], () => backend.queuePlace(scope, item), true);
  const rubric = useRubric();
  const sheet = useSheet(place?.scope, place?.item);
  const footage = useEvidencePlayer(sheet, useSheet(place?.scope, place?.next_waiting));

  const { previous, next } = place ?? {};
  useCommands(queueCommands, {
    previous: !!previous && (() => setItem(previous)),
    next: !!next && (() => setItem(next)),
  });

  if (place === undefined || rubric === undefined) return null;
  const rate = (step: RatingStep): Promise<void> =>
    write(async () => {
      if (sheet === null) return;
      await backend.rate(place.scope, sheet.item, sheet.version, step);
      setItem(
        step === "finish" ? (await backend.queuePlace(place.scope, sheet.item)).next_waiting : sheet.item,
      );
    });
  const pane = (
    <div className="pane side review-sheet">
      <QueueBar
        place={place}
        onScope={(chosen) => {
          setScope(chosen);
          setItem(null);
        }}
      />
      {place.others_assigned.length > 0 && <WhoAreYou names={place.others_assigned} />}
      {sheet?.stage && (
        <BlindAnswer
          key={`${sheet.item} ${sheet.version}`}
          sheet={sheet}
          stage={sheet.stage}
          footage={footage}
          rate={rate}
        />
      )}
      {sheet?.stage === null && (
        <RatingForm
          key={`${sheet.item} ${sheet.version} ${sheet.state}`}
          sheet={sheet}
          rubric={rubric}
          footage={footage}
          rate={rate}
        />
      )}
    </div>
  );
  return (
    <Split label="the question" width={sheetWidth} at="end" side={pane}>
      {place.item === null ? <Nothing place={place} /> : <Evidence sheet={sheet} footage={footage} />}
    </Split>
  );
}

function QueueBar({
  place,
  onScope,
}: {
  place: QueuePlace;
  onScope: (scope: QueueScope) => void;
}): ReactNode {
  return (
    <div className="pane-bar">
      <Select
        label="Items to rate"
        hideLabel
        options={place.sizes.map(
          ([scope, size]) => [scope, `${SCOPES[scope]} (${size.toLocaleString("en")})`] as const,
        )}
        value={place.scope}
        onChange={onScope}
      />
      <output className="grow soft one-line queue-count">
        {place.item !== null &&
          `${place.number.toLocaleString("en")} of ${place.total.toLocaleString("en")} · `}
        {place.done.toLocaleString("en")} rated
      </output>
      <Button icon={ChevronUp} command={queueCommands.previous} isDisabled={!place.previous} />
      <Button icon={ChevronDown} command={queueCommands.next} isDisabled={!place.next} />
    </div>
  );
}

function WhoAreYou({ names }: { names: string[] }): ReactNode {
  const author = useStore(status)?.author;
  return (
    <div className="row review-note small">
      <span className="grow">Nothing is assigned to “{author}”.</span>
      <Select<string | null>
        label="Your name"
        hideLabel
        options={[[null, "I am…"], ...names.map((name) => [name, name] as const)]}
        value={null}
        onChange={(name) => name !== null && write(() => backend.setAuthor(name, false))}
      />
    </div>
  );
}

function Nothing({ place }: { place: QueuePlace }): ReactNode {
  if (place.total > 0) {
    return (
      <EmptyState
        icon={CircleCheckBig}
        title={`You have rated ${place.total === 1 ? "the item" : `all ${count(place.total, "item")}`}`}
      >
        Your work is saved in <span className="selectable">{status.get()?.path}</span>.
        {status.get()?.packet && " Send that one file back."}
      </EmptyState>
    );
  }
  if (status.get()?.packet === "rate") {
    return (
      <EmptyState icon={ClipboardCheck} title="Nothing to rate">
        Nothing here waits for your rating. The Inbox has any answers to what you said.
      </EmptyState>
    );
  }
  const actions = (
    <>
      <Button command={windowCommands.items}>Go to Items</Button>
      <Button look="primary" command={teamCommands.draw}>
        Draw a round…
      </Button>
    </>
  );
  return (
    <EmptyState icon={ClipboardCheck} title="Nothing to rate" actions={actions}>
      Nobody rates what they wrote themselves. Draw a round to give each item of a sample two other raters.
    </EmptyState>
  );
}
