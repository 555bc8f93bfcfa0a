import { Pin } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import type { SheetShot, SubclassId } from "../../backend";
import type { Subject } from "./queries";

type Props = {
  subjects: Subject[];
  current: SubclassId;
  pinned: SubclassId[];
  shots: SheetShot[] | undefined;
  onChoose: (subclass: SubclassId) => void;
  onPin: (subclass: SubclassId) => void;
};

function reveal(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: "nearest" });
}

/** The subclasses, each with how many of the video's shots this person has labelled. */
export function SubjectList({ subjects, current, pinned, shots, onChoose, onPin }: Props): ReactNode {
  const answered = new Map<SubclassId, number>();
  for (const { subclass, mine } of shots?.flatMap(({ labels }) => labels) ?? []) {
    if (mine !== null) answered.set(subclass, (answered.get(subclass) ?? 0) + 1);
  }
  return (
    <nav className="pane side" aria-label="Subclasses">
      <div className="pane-body side-list subject-list">
        {subjects.map(({ category, subclass: { id, name } }, at) => (
          <Fragment key={id}>
            {category.id !== subjects[at - 1]?.category.id && (
              <h3 className="label one-line" dir="auto">
                {category.name}
              </h3>
            )}
            <div className="subject-row" ref={id === current ? reveal : undefined}>
              <button
                type="button"
                className="side-row"
                aria-current={id === current}
                onClick={() => onChoose(id)}
              >
                <span className="grow one-line" dir="auto">
                  {name}
                </span>
                {answered.has(id) && (
                  <span className="small soft">
                    {answered.get(id)} of {shots?.length}
                  </span>
                )}
              </button>
              <button
                type="button"
                className="subject-pin"
                tabIndex={-1}
                title="Pin it (P). Each shot is asked about all pinned subclasses in turn."
                aria-label={`Pin ${name}`}
                aria-pressed={pinned.includes(id)}
                onClick={() => onPin(id)}
              >
                <Pin />
              </button>
            </div>
          </Fragment>
        ))}
      </div>
    </nav>
  );
}
