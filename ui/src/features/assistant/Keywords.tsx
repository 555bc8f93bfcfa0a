import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { startJob } from "../../assistant/jobs";
import { backend } from "../../backend";
import { Button, SuggestField } from "../../components";
import { useFacets } from "../../item/queries";
import { notify, notifyFailure } from "../../state/notices";
import { useProjectQuery } from "../../state/project";

/** What to search a video site for, to find more sources. */
export function Keywords({
  category,
  onChange,
}: {
  category: string;
  onChange: (category: string) => void;
}): ReactNode {
  const lists = useProjectQuery(["keywords"], ["keywords"], backend.keywords).data ?? [];
  const known = [...useFacets().categories.map(([name]) => name), ...lists.map((list) => list.category)];
  const copy = (phrases: string[]): Promise<void> =>
    navigator.clipboard
      .writeText(phrases.join("\n"))
      .then(() => notify("Copied the keywords."), notifyFailure);
  return (
    <section className="pane side" aria-label="Search keywords">
      <div className="pane-bar">
        <h2>Search keywords</h2>
      </div>
      <div className="pane-body stack keywords">
        <div className="row">
          <SuggestField
            label="Category"
            suggestions={[...new Set(known)]}
            value={category}
            onChange={onChange}
          />
        </div>
        {category.trim() !== "" && (
          <p className="small faint">Screening and drafting use it too, in place of each source's own.</p>
        )}
        <Button isDisabled={category.trim() === ""} onPress={() => startJob({ kind: "keywords", category })}>
          Suggest keywords
        </Button>
        {lists.length === 0 && (
          <p className="soft">Name a category, and the model suggests what to search a video site for.</p>
        )}
        {lists.map(({ id, category, phrases }) => (
          <div key={id}>
            <div className="row">
              <h3 className="label grow one-line">{category}</h3>
              <Button icon={Copy} label={`Copy the keywords for ${category}`} onPress={() => copy(phrases)} />
            </div>
            <ul className="selectable">
              {phrases.map((phrase) => (
                <li key={phrase} dir="auto">
                  {phrase}
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </section>
  );
}
