import "./exchange.css";

import { Package } from "lucide-react";
import { type ReactNode, useState } from "react";
import { backend, EXPORT_FORMATS, type Release, type ReleaseId } from "../../backend";
import { Button, Dialog, dialog, EmptyState, Select } from "../../components";
import { useProjectQuery } from "../../state/project";
import { count, when } from "../../text";
import { ExportDialog } from "./Export";
import { ReleaseChanges } from "./ReleaseChanges";

function described({ format, evidence, arrangement, items, blocked, is_import }: Release): string {
  return [
    count(items, "item"),
    EXPORT_FORMATS.find(({ name }) => name === format)?.title ?? (is_import ? "as imported" : "no files"),
    evidence !== "original" && evidence !== "none" && evidence,
    evidence === "none" && "no media",
    blocked > 0 && `as is, with ${blocked.toLocaleString("en")} blocked`,
    arrangement.seed !== null && `seed ${arrangement.seed}`,
    arrangement.circular && "rotated",
    arrangement.irrelevant_option && "irrelevant option",
  ]
    .filter(Boolean)
    .join(" · ");
}

export function Releases(): ReactNode {
  const releases = useProjectQuery(["release"], ["all releases"], backend.listReleases).data;
  const [chosen, setChosen] = useState<{ after: ReleaseId; before?: ReleaseId }>();
  if (releases === undefined) return null;
  const after = releases.find(({ id }) => id === chosen?.after) ?? releases.at(-1);
  if (after === undefined) {
    return (
      <Dialog title="Releases">
        <EmptyState
          icon={Package}
          title="No releases yet"
          actions={
            <Button look="primary" onPress={() => dialog.set(<ExportDialog />)}>
              Export the benchmark…
            </Button>
          }
        >
          Each export freezes its questions as a release. Model runs are scored against it, and you can see
          here what changed from one to the next.
        </EmptyState>
      </Dialog>
    );
  }
  const before = chosen?.before ?? releases[releases.indexOf(after) - 1]?.id;
  const others = releases.filter((release) => release !== after);
  return (
    <Dialog title="Releases" wide>
      <div className="releases">
        <ol className="release-list" aria-label="Releases, newest first">
          {[...releases].reverse().map((release) => (
            <li key={release.id}>
              <button
                type="button"
                className="side-row"
                aria-current={release === after}
                onClick={() => setChosen({ after: release.id })}
              >
                <strong className="one-line" dir="auto">
                  {release.name}
                </strong>
                <span className="small soft">{described(release)}</span>
                {!release.is_import && <time className="small soft">{when(release.time_ms)}</time>}
              </button>
            </li>
          ))}
        </ol>
        <section className="release-changes stack" aria-label="Changes">
          {others.length > 0 && (
            <div className="row">
              <span className="one-line">
                <strong>{after.name}</strong> compared with
              </span>
              <Select
                label="Another release"
                hideLabel
                options={others.map(({ id, name }) => [id, name] as const)}
                value={before}
                onChange={(before) => setChosen({ after: after.id, before })}
              />
            </div>
          )}
          {before === undefined ? (
            <p className="soft">
              This is the first release. Later ones are compared with the one before them.
            </p>
          ) : (
            <ReleaseChanges key={before + after.id} before={before} after={after.id} />
          )}
        </section>
      </div>
    </Dialog>
  );
}
