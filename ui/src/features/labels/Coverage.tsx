/** Which terms need more shots, and how far people agree. */

import { ChartBarBig } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type SourceId, type SubclassCoverage } from "../../backend";
import { Badge, Button, EmptyState } from "../../components";
import { useProjectQuery } from "../../state/project";
import { count } from "../../text";
import { labelCommands } from "./commands";
import { LABEL_READS, useReels } from "./queries";
import { type Filter, filter, moveCursor, tab } from "./view";

export function Coverage(): ReactNode {
  const subclasses = useProjectQuery(
    [...LABEL_READS, "item"],
    ["label coverage"],
    backend.labelCoverage,
  ).data;
  if (subclasses === undefined) return null;
  if (subclasses.length === 0) {
    const start = (
      <Button look="primary" command={labelCommands.shot}>
        Start labelling
      </Button>
    );
    return (
      <EmptyState icon={ChartBarBig} title="No shot has a label yet" actions={start}>
        Once some have, this shows which terms need more shots, and how far people agree.
      </EmptyState>
    );
  }
  return (
    <div className="pane-body label-coverage">
      <p className="soft">
        A label becomes a question only together with shots of rival terms. “Needs” is how many shots a term
        lacks to be as common as its commonest rival.
      </p>
      {subclasses.map((subclass) => (
        <Subclass key={subclass.id} {...subclass} />
      ))}
    </div>
  );
}

function Subclass({
  id,
  category,
  subclass,
  shots,
  cant_tell,
  disputed,
  disputed_in,
  terms,
  agreement,
}: SubclassCoverage): ReactNode {
  const most = Math.max(1, ...terms.map((term) => term.shots));
  const { reels = [], place } = useReels();
  const show = (wanted: Filter, sources: SourceId[]): void => {
    // The video in hand stays if it has such shots. What is in no video is among the stills.
    const reel = [reels[place], ...reels].find((one) => one?.video && sources.includes(one.video));
    const isHere = reel === reels[place] || sources.length === 0;
    moveCursor(isHere ? { subclass: id } : { subclass: id, video: reel?.video ?? "stills", at: null });
    filter.set(wanted);
    tab.set("sheet");
  };
  return (
    <section>
      <h3 className="section-title">
        <bdi>
          {category} / {subclass}
        </bdi>
        <span className="soft">
          {count(shots, "shot")}
          {cant_tell > 0 && `, ${cant_tell} “Can't tell”`}
        </span>
      </h3>
      <table className="figures">
        <thead>
          <tr>
            {["Term", "Shots", "Questions", "Waiting", "Needs"].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {terms.map((term) => (
            <tr key={`${term.id} ${term.holds}`}>
              <td>
                <button
                  type="button"
                  className="coverage-term"
                  onClick={() => show(term.holds === false ? "none" : `term ${term.id}`, term.sources)}
                >
                  <bdi className="one-line">{term.term}</bdi>
                  <span className="coverage-bar">
                    <span style={{ width: `${(100 * term.shots) / most}%` }} />
                  </span>
                </button>
              </td>
              <td>{term.shots}</td>
              <td>{term.questions}</td>
              <td>{term.waiting || "–"}</td>
              <td>{term.needs > 0 ? <Badge tone="accent">{term.needs} more</Badge> : "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div className="row coverage-agreement small soft">
        <span className="grow" title={agreement?.basis}>
          {agreement
            ? `${agreement.names[0]} is ${agreement.gwet.coefficient?.toFixed(2) ?? "undefined"} on the ${count(agreement.items, "shot")} that several people labelled.`
            : "Agreement is not known: no two people have labelled the same shot."}
        </span>
        {disputed > 0 && (
          <Button onPress={() => show("differ", disputed_in)}>Settle {count(disputed, "dispute")}</Button>
        )}
      </div>
    </section>
  );
}
