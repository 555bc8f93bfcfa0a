import { SearchCheck, Send } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type Doubt } from "../../../backend";
import { Badge, Button, EmptyState } from "../../../components";
import { DecideList, turned } from "../../../decide";
import { useStore } from "../../../state/store";
import { SaveMenu } from "../figures/SaveMenu";
import { choices, choose, useResults } from "../view";
import { AskedQuestion, sendToReview } from "./AskedQuestion";

export function Suspects(): ReactNode {
  const { sign } = useStore(choices);
  const [groups, doubts] = useResults(["suspects", sign], (by) => backend.suspects(by, sign)) ?? [];
  if (!groups || !doubts) return <p className="waiting">Comparing the runs…</p>;
  const rule = groups.find((group) => group.sign === sign)?.rule;
  const unsent = doubts.flatMap(({ suspect: { item }, comment, is_sent }) =>
    item && !is_sent ? [[item, comment] as [string, string]] : [],
  );

  const head = (
    <>
      <div>
        {groups.map((group) => (
          <button
            key={group.sign}
            type="button"
            className="side-row"
            aria-current={group.sign === sign}
            onClick={() => choose({ sign: group.sign })}
          >
            <span className="grow">{group.title}</span>
            <span className="soft">{group.items.toLocaleString("en")}</span>
          </button>
        ))}
      </div>
      <p className="faint small">{rule}</p>
      {doubts.length > 0 && (
        <div className="row">
          <Button icon={Send} isDisabled={unsent.length === 0} onPress={() => sendToReview(unsent)}>
            Send all {unsent.length.toLocaleString("en")} to review
          </Button>
          <SaveMenu spec={{ figure: "suspects" }} title="Suspect items" isPlot={false} />
        </div>
      )}
    </>
  );
  return (
    <DecideList
      listing={`suspects ${sign}`}
      turnGroup={(by) =>
        choose({
          sign: turned(
            groups.map((group) => group.sign),
            sign,
            by,
          ),
        })
      }
      rows={doubts}
      head={head}
      line={Line}
    >
      {(doubt, { step }) =>
        doubt ? (
          <AskedQuestion
            run={doubt.suspect.run}
            row={doubt.suspect.row}
            doubt={doubt}
            onSent={() => step(1)}
          />
        ) : (
          <EmptyState icon={SearchCheck} title="No item shows this sign">
            {rule} More runs, from more models, find more.
          </EmptyState>
        )
      }
    </DecideList>
  );
}

function Line({ suspect: { name, stem, reason }, is_sent }: Doubt): ReactNode {
  return (
    <>
      <span className="row">
        <bdi className="grow one-line">
          <span className="faint">{name}</span> {stem}
        </bdi>
        {is_sent && <Badge tone="accent">Sent</Badge>}
      </span>
      <bdi className="one-line small soft">{reason}</bdi>
    </>
  );
}
