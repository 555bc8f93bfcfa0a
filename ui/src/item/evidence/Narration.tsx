import { EarOff, MicOff, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type Item, type NarrationSummary, type Source } from "../../backend";
import { showModels } from "../../models/Models";
import { VOICE_READS } from "../../source/queries";
import { useProjectQuery } from "../../state/project";

export function useNarration(item: Item, source: Source): NarrationSummary | undefined {
  // An export, which records a release, listens back too.
  const reads = ["cue", "source", ...VOICE_READS, "models", "verdict", "release"];
  const ask = (): Promise<NarrationSummary> => backend.narrationSummary(item);
  return useProjectQuery(reads, ["narration", source.id, item.evidence], ask, { keepPrevious: true }).data;
}

/** What becomes of the narrator in an item's evidence. */
export function Narration({ item, source }: { item: Item; source: Source }): ReactNode {
  const summary = useNarration(item, source);
  if (!summary || source.facts?.has_sound !== true) return null;

  const { treatment, is_checked, lacks_models, doubt } = summary;
  const tone = doubt ? "doubt" : is_checked ? "checked" : "";
  return (
    <p className={`narration small ${tone}`} data-testid="narration">
      {doubt ? <TriangleAlert /> : is_checked ? <EarOff /> : <MicOff />}
      <span>
        {[treatment, doubt].filter(Boolean).join(" ") || "No narration here."}
        {lacks_models && (
          <>
            {" "}
            <button type="button" className="link" onClick={showModels}>
              Keep the music…
            </button>
          </>
        )}
      </span>
    </p>
  );
}
