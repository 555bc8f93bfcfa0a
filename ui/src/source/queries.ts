import { backend, type Clip, type SourceCard, type SourceId } from "../backend";
import { useProjectQuery } from "../state/project";

/** Undefined while it loads; null if there is no such source. */
export function useSourceCard(id: SourceId | null): SourceCard | null | undefined {
  return useProjectQuery(["source", "item", "cue", "caption", "clips", "disk"], ["source", id], async () =>
    id === null ? null : backend.sourceCard(id),
  ).data;
}

const NO_CLIPS: Clip[] = [];

export function useClips(source: SourceId | null): Clip[] {
  const ask = async (): Promise<Clip[]> => (source === null ? NO_CLIPS : backend.clips(source));
  return useProjectQuery(["caption", "clips", "cue", "source"], ["clips", source], ask).data ?? NO_CLIPS;
}
