import "./item.css";

import type { ReactNode } from "react";
import type { Comparison as Compared } from "../backend";
import { Question } from "./Question";

type Props = { comparison: Compared; beforeTitle?: string; afterTitle?: ReactNode; instead?: ReactNode };

/** An item beside what would become of it. `instead` takes the place of an empty "after". */
export function Comparison({
  comparison: { before, after },
  beforeTitle = "Now",
  afterTitle = "After",
  instead,
}: Props): ReactNode {
  return (
    <div className="comparison">
      <section className="before">
        <h3 className="label">{beforeTitle}</h3>
        <Question question={before} side="before" />
      </section>
      <section className="after">
        <h3 className="label">{afterTitle}</h3>
        {instead ??
          after.map((question) => <Question key={question.stem} question={question} side="after" />)}
      </section>
    </div>
  );
}
