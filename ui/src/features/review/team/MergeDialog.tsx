import type { ReactNode } from "react";
import { backend, chooseFiles, EXTENSIONS, type MergeReport, type PersonWork } from "../../../backend";
import { Badge, dialog, FormDialog } from "../../../components";
import { notify } from "../../../state/notices";
import { write } from "../../../state/project";
import { count } from "../../../text";
import { showReview } from "../queries";
import { Differences } from "../talk/Suggestions";

export async function chooseFilesToMerge(): Promise<void> {
  const paths = await chooseFiles("Choose the files to merge", {
    name: "Clipwright projects",
    extensions: EXTENSIONS.project,
  });
  const preview = paths.length > 0 && (await write(() => backend.merge(paths, true), "Comparing the files"));
  if (!preview) return;
  if (preview.people.length === 0) notify(preview.summary);
  else dialog.set(<MergeDialog paths={paths} preview={preview} />);
}

function MergeDialog({ paths, preview }: { paths: string[]; preview: MergeReport }): ReactNode {
  const merge = async (): Promise<void> => {
    const { summary, conflicts } = await backend.merge(paths, false);
    notify(summary);
    if (conflicts > 0) showReview("conflicts");
  };
  return (
    <FormDialog title={`Merge ${count(paths.length, "file")}`} verb="Merge" save={merge} focus="verb" wide>
      <p>
        New here: {preview.people.map(([name, steps]) => `${count(steps, "step")} by ${name}`).join(", ")}.
      </p>
      {preview.work.map((person) => (
        <Work key={person.name} person={person} />
      ))}
      {preview.by_kind.length > 0 && (
        <table className="figures merge-preview" aria-label="What would change">
          <thead>
            <tr>
              <th>Kind</th>
              <th>Added</th>
              <th>Changed</th>
              <th>Removed</th>
            </tr>
          </thead>
          <tbody>
            {preview.by_kind.map(({ kind, added, changed, removed }) => (
              <tr key={kind}>
                <td>{kind}</td>
                <td>{added.toLocaleString("en")}</td>
                <td>{changed.toLocaleString("en")}</td>
                <td>{removed.toLocaleString("en")}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p>
        {preview.conflicts === 0
          ? "There will be no conflicts."
          : `${count(preview.conflicts, "conflict")} will wait for you, with both sides kept.`}
      </p>
      <p className="small soft">The other files are only read. One undo takes the merge back.</p>
    </FormDialog>
  );
}

const KINDS = { suggestion: "Suggests", decision: "Decided", edit: "Edited", comment: "Said" };

function Work({ person: { name, ratings, lines, more } }: { person: PersonWork }): ReactNode {
  return (
    <section className="review-card merge-work" aria-label={name}>
      <h3>
        <bdi>{name}</bdi>{" "}
        {ratings > 0 && <span className="small soft">finished {count(ratings, "rating")}</span>}
      </h3>
      {lines.map((line, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes.
        <div key={at} className="merge-line">
          <Badge tone={line.kind === "suggestion" ? "accent" : "plain"}>{KINDS[line.kind]}</Badge>
          <bdi className="soft one-line">{line.stem}</bdi>
          <Differences differences={[line]} />
        </div>
      ))}
      {more > 0 && <p className="soft">And {more.toLocaleString("en")} more.</p>}
    </section>
  );
}
