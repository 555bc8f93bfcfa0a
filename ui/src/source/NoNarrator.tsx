import type { ReactNode } from "react";
import { backend, type Source } from "../backend";
import { Checkbox } from "../components";
import { write } from "../state/project";

/** Nothing, for a source in which nobody can be heard. */
export function NoNarrator({ source }: { source: Source }): ReactNode {
  if (source.kind === "still" || (source.facts?.has_sound === false && !source.no_narrator)) return null;
  return (
    <Checkbox
      checked={source.no_narrator}
      onChange={(none) => void write(() => backend.setNoNarrator(source.id, none))}
    >
      This source has no narrator
    </Checkbox>
  );
}
