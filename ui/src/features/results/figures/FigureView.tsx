import "./figures.css";

import { type ReactNode, useId } from "react";
import { backend, type FigureSpec } from "../../../backend";
import { useResults } from "../view";
import { FigurePlot } from "./FigurePlot";
import { FigureTable } from "./FigureTable";
import { SaveMenu } from "./SaveMenu";

type Props = {
  spec: FigureSpec;
  /** Leaves it out altogether while it is empty. */
  optional?: boolean;
  /** The controls that choose what it shows. */
  children?: ReactNode;
};

export function FigureView({ spec, optional = false, children }: Props): ReactNode {
  const figure = useResults(["figure", spec], (by) => backend.resultsFigure(by, spec));
  const heading = useId();
  if (!figure) return optional ? null : <p className="faint">Counting…</p>;
  const { title, notes, body } = figure;
  if (body === "empty" && optional) return null;
  return (
    <section className="result-figure" aria-labelledby={heading} data-figure={spec.figure}>
      <div className="row result-heading">
        <h2 id={heading} dir="auto">
          {title}
        </h2>
        {children}
        {body !== "empty" && <SaveMenu spec={spec} title={title} isPlot={!!body.plot} />}
      </div>
      {body !== "empty" && body.table && <FigureTable table={body.table} />}
      {body !== "empty" && body.plot && <FigurePlot plot={body.plot[0]} title={title} />}
      <p className="faint small">{notes.join(" ")}</p>
    </section>
  );
}
