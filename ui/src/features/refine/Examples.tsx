import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Comparison as Compared } from "../../backend";
import { Button } from "../../components";
import { Comparison } from "../../item/Comparison";

/** Some of the items that a bulk change would touch, one at a time. */
export function Examples({ examples }: { examples: Compared[] }): ReactNode {
  const [turned, setTurned] = useState(0);
  const at = ((turned % examples.length) + examples.length) % examples.length;
  const example = examples[at];
  if (!example) return null;
  const category = example.after[0]?.category ?? "";
  return (
    <div className="field">
      <div className="row soft">
        <Button icon={ChevronLeft} label="Previous example" onPress={() => setTurned(at - 1)} />
        <Button icon={ChevronRight} label="Next example" onPress={() => setTurned(at + 1)} />
        <span className="one-line">
          Example {at + 1} of {examples.length}
          {example.imported_id !== null && ` · item ${example.imported_id}`} · {example.before.category}
          {category !== example.before.category && ` → ${category}`}
        </span>
      </div>
      <Comparison comparison={example} />
    </div>
  );
}
