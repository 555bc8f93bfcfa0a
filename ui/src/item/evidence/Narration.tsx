import { MicOff, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type Item, type Source } from "../../backend";
import { useProjectQuery } from "../../state/project";
import { count } from "../../text";

/** One line on what becomes of the narrator in an item's evidence. */
export function Narration({ item, source }: { item: Item; source: Source }): ReactNode {
  const summary = useProjectQuery(
    ["cue"],
    ["narration", source.id, item.evidence],
    () => backend.narrationSummary(source.id, item.evidence),
    { keepPrevious: true },
  ).data;
  if (!summary || source.facts?.has_sound !== true) return null;

  const { has_transcript, silenced_ns, unmarked_cues } = summary;
  const silenced = silenced_ns > 0 ? `${(silenced_ns / 1e9).toFixed(1)} s of narration is silenced. ` : "";
  const doubt = !has_transcript
    ? "With no transcript, any narration stays audible."
    : unmarked_cues > 0 && `${count(unmarked_cues, "unmarked cue")} will be heard.`;
  return (
    <p className={`narration small ${doubt ? "doubt" : ""}`} data-testid="narration">
      {doubt ? <TriangleAlert /> : <MicOff />}
      <span>{silenced + (doubt || "") || "No narration here."}</span>
    </p>
  );
}
