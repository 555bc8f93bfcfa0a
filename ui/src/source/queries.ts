import { backend, type Clip, type SourceCard, type SourceId, type VoicesView } from "../backend";
import { useProjectQuery } from "../state/project";

export const VOICE_READS = ["voice finding", "voice mark"];

/** Undefined while it loads; null if there is no such source. */
export function useSourceCard(id: SourceId | null): SourceCard | null | undefined {
  return useProjectQuery(
    ["source", "item", "cue", ...VOICE_READS, "caption", "clips", "disk"],
    ["source", id],
    async () => (id === null ? null : backend.sourceCard(id)),
  ).data;
}

/** Undefined while it loads. */
export function useVoices(source: SourceId | null): VoicesView | undefined {
  const ask = async (): Promise<VoicesView | null> => (source === null ? null : backend.voices(source));
  return useProjectQuery(["source", "cue", ...VOICE_READS], ["voices", source], ask).data ?? undefined;
}

const NO_CLIPS: Clip[] = [];

export function useClips(source: SourceId | null): Clip[] {
  const ask = async (): Promise<Clip[]> => (source === null ? NO_CLIPS : backend.clips(source));
  return useProjectQuery(["caption", "clips", "cue", "source"], ["clips", source], ask).data ?? NO_CLIPS;
}
