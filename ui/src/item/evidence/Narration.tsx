import { MicOff, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type Item, type Source } from "../../backend";
import { useProjectQuery } from "../../state/project";

/** One line on what becomes of the narrator in an item's evidence. */
export function Narration({ item, source }: { item: Item; source: Source }): ReactNode {
  const summary = useProjectQuery(
    ["cue", "source"],
    ["narration", source.id, item.evidence],
    () => backend.narrationSummary(item),
    {
      keepPrevious: true,
    },
  ).data;
  if (!summary || source.facts?.has_sound !== true) return null;

  const { silenced_ns, doubt } = summary;
  const silenced =
    silenced_ns > 0 ? `${(silenced_ns / 1e9).toFixed(1)} s is silenced for the narrator. ` : "";
  return (
    <p className={`narration small ${doubt ? "doubt" : ""}`} data-testid="narration">
      {doubt ? <TriangleAlert /> : <MicOff />}
      <span>{silenced + (doubt ?? "") || "No narration here."}</span>
    </p>
  );
}
