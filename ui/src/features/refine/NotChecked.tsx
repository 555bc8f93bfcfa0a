import { CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import type { RuleList } from "../../backend";
import { tab } from "./view";

const MOST_LISTED = 30;

/** The categories that the taxonomy has no terms for, which would otherwise look clean. */
export function NotChecked({ categories }: { categories: RuleList["not_checked"] }): ReactNode {
  if (categories.length === 0) return null;
  return (
    <li className="not-checked" data-testid="not-checked">
      <p className="row">
        <CircleDashed /> Not checked
      </p>
      <p className="faint small">The taxonomy has no terms for these.</p>
      {categories.slice(0, MOST_LISTED).map(([name, items]) => (
        <button key={name} type="button" className="side-row nested soft" onClick={() => tab.set("taxonomy")}>
          <span className="grow one-line">{name || "No category"}</span>
          <span className="faint">{items.toLocaleString("en")}</span>
        </button>
      ))}
      {categories.length > MOST_LISTED && (
        <p className="faint small">and {(categories.length - MOST_LISTED).toLocaleString("en")} more</p>
      )}
    </li>
  );
}
