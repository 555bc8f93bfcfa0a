import { ArrowLeft, Check, MessagesSquare, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type ReplyFilter, type ReplyLine, type ReplySelection } from "../../../backend";
import { useCommands } from "../../../commands";
import { Button, EmptyState, Select } from "../../../components";
import { DecideList } from "../../../decide";
import { useStore } from "../../../state/store";
import { replyCommands } from "../commands";
import { RunPicker } from "../pickers";
import { choices, choose, tab, useChoices, useResults } from "../view";
import { AskedQuestion } from "./AskedQuestion";

const FILTERS: [ReplyFilter, string][] = [
  ["all", "All"],
  ["right", "Right"],
  ["wrong", "Wrong"],
  ["unparsed", "Unparsed"],
  ["readers-differ", "Readers differ"],
  ["corrected", "Corrected"],
  ["inconsistent", "Inconsistent"],
  ["not-adherent", "Not adherent"],
  ["multi-select", "Multi-select"],
  ["failed", "Failed calls"],
  ["cut-off", "Cut off"],
  ["rekeyed", "Key changed since"],
  ["repeated", "Repeated ids"],
  ["unknown", "Unknown ids"],
];

export function Replies(): ReactNode {
  const { overview, run } = useChoices();
  const { selection } = useStore(choices);
  if (!overview || !run) return null;
  const isThere = overview.runs.some((card) => card.run.id === selection?.run);
  return (
    <Listed selection={selection && isThere ? selection : { run: run.run.id, label: null, only: "all" }} />
  );
}

function Listed({ selection }: { selection: ReplySelection }): ReactNode {
  const { overview } = useChoices();
  const { openedFrom } = useStore(choices);
  // The list is paired with its own run, since an earlier one stays on screen while the next is made.
  const list = useResults(["replies", selection], (by) =>
    backend.listReplies(by, selection).then((list) => list && { ...list, of: selection }),
  );
  const narrow = (change: Partial<ReplySelection>): void =>
    choose({ selection: { ...selection, ...change } });
  useCommands(replyCommands, { back: openedFrom !== null && (() => tab.set(openedFrom)) });

  const { only, label } = selection;
  const head = (
    <>
      <div className="row">
        <RunPicker
          label="Run"
          runs={overview?.runs ?? []}
          value={selection.run}
          onChange={(run) => narrow({ run })}
        />
        <Select<ReplyFilter>
          label="Which replies"
          hideLabel
          options={typeof only === "string" ? FILTERS : [[only, "Selected"], ...FILTERS]}
          value={only}
          onChange={(only) => narrow({ only })}
        />
      </div>
      <div className="row">
        {openedFrom !== null && <Button icon={ArrowLeft} command={replyCommands.back} />}
        <p className="grow soft" data-testid="listed" aria-live="polite">
          {list?.title}
        </p>
        {label && (
          <Button icon={X} label={`Not only in ${label[1]}`} onPress={() => narrow({ label: null })} />
        )}
      </div>
    </>
  );
  return (
    <DecideList
      listing={`replies ${JSON.stringify(list?.of)}`}
      rows={list?.replies ?? []}
      head={head}
      line={Line}
    >
      {(reply) =>
        list &&
        (reply ? (
          <AskedQuestion run={list.of.run} row={reply.row} />
        ) : (
          <EmptyState icon={MessagesSquare} title="No such replies">
            Choose another run, or another kind of reply.
          </EmptyState>
        ))
      }
    </DecideList>
  );
}

function Line({ id, stem, key, read, correct, lost }: ReplyLine): ReactNode {
  return (
    <>
      <bdi className="one-line">
        <span className="faint">{id}</span> {stem}
      </bdi>
      <span className="row small soft">
        {lost ? (
          <Minus role="img" aria-label="Not scored" />
        ) : correct ? (
          <Check className="is-right" role="img" aria-label="Right" />
        ) : (
          <X className="is-wrong" role="img" aria-label="Wrong" />
        )}
        <bdi className="one-line">
          {read ?? lost ?? "Unparsed"}
          {!correct && <span className="faint"> · key {key}</span>}
        </bdi>
      </span>
    </>
  );
}
