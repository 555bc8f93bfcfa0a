import { type ReactNode, useState } from "react";
import { backend, type ReleaseDifference, type ReleaseId } from "../../backend";
import { Badge, Button, Segmented } from "../../components";
import { markedAgainst } from "../../item/differences";
import { Question } from "../../item/Question";
import { useProjectQuery } from "../../state/project";

const PAGE = 50;
const TITLES: Record<ReleaseDifference, string> = {
  added: "Added",
  removed: "Removed",
  answer: "Answer",
  question: "Question",
  options: "Options",
  evidence: "Evidence",
  category: "Category",
  order: "Order",
};

export function ReleaseChanges({ before, after }: { before: ReleaseId; after: ReleaseId }): ReactNode {
  const [only, setOnly] = useState<ReleaseDifference | null>(null);
  const [most, setMost] = useState(PAGE);
  const report = useProjectQuery(
    ["release"],
    ["release changes", before, after, only, most],
    () => backend.compareReleases(before, after, only, most),
    { keepPrevious: true },
  ).data;
  if (report === undefined) return <p className="soft">Comparing…</p>;
  return (
    <>
      <output>
        {report.summary} <span className="soft">{report.settings.join(" · ")}</span>
      </output>
      {report.by_difference.length > 1 && (
        <div className="row">
          <Segmented
            label="Show only"
            allows="optional"
            options={report.by_difference.map(
              ([kind, items]) => [kind, `${TITLES[kind]} ${items.toLocaleString("en")}`] as const,
            )}
            chosen={only ? [only] : []}
            onChange={([kind]) => setOnly(kind ?? null)}
          />
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it. */}
      <ol className="release-diff" tabIndex={0} aria-label="Changed items">
        {report.changes.map(({ name, differences, before, after }) => (
          <li key={(after ?? before)?.item}>
            <div className="row">
              <span className="label one-line">{name}</span>
              {differences.map((kind) => (
                <Badge key={kind} tone={kind === "answer" ? "accent" : "plain"}>
                  {TITLES[kind]}
                </Badge>
              ))}
              {differences.includes("category") && (
                <span className="small soft one-line">
                  {before?.category || "none"} → {after?.category || "none"}
                </span>
              )}
            </div>
            <div className="release-sides">
              <div className="before">
                {before && <Question question={markedAgainst(before, after)} side="before" />}
              </div>
              <div className="after">
                {after && <Question question={markedAgainst(after, before)} side="after" />}
              </div>
            </div>
          </li>
        ))}
        {report.changes.length === most && (
          <li>
            <Button onPress={() => setMost(most + PAGE)}>Show more</Button>
          </li>
        )}
      </ol>
    </>
  );
}
