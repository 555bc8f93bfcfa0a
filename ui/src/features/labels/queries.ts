import { useEffect, useState } from "react";
import {
  asFailure,
  backend,
  type Category,
  type FoundShot,
  type Labelling,
  type Reel,
  type SheetShot,
  type SourceId,
  type SubclassNode,
} from "../../backend";
import { PlayerController } from "../../player";
import { Errands } from "../../state/jobs";
import { notify } from "../../state/notices";
import { useProjectQuery, write } from "../../state/project";
import { useStore } from "../../state/store";
import { cursor } from "./view";

export const LABEL_READS = ["label", "source", "category", "subclass", "term"];

export type Subject = SubclassNode & { category: Category };

/** The subclasses that have terms, in the taxonomy's order. */
export function useSubjects(): Subject[] | undefined {
  const reads = ["category", "subclass", "term"];
  return useProjectQuery(reads, ["subclasses to label"], async () =>
    (await backend.taxonomyTree()).flatMap(({ category, subclasses }) =>
      subclasses.filter(({ terms }) => terms.length > 0).map((node) => ({ ...node, category })),
    ),
  ).data;
}

export const idOf = (reel: Reel): SourceId | "stills" => reel.video ?? "stills";

/** The videos and the stills, and the place of the one in hand. */
export function useReels(): { reels: Reel[] | undefined; place: number } {
  const reels = useProjectQuery(["source"], ["reels"], backend.reels).data;
  const { video } = useStore(cursor);
  return { reels, place: Math.max(0, reels?.findIndex((reel) => idOf(reel) === video) ?? 0) };
}

/** A search goes on while another workspace is in front, and its result is cached. */
const searches = new Map<SourceId, Errands>();

export function searchOf(video: SourceId): Errands {
  const search = searches.get(video) ?? new Errands();
  searches.set(video, search);
  return search;
}

type Found = { shots: FoundShot[]; failure: string | null };

export function useFoundShots(video: SourceId | null): { found: Found | undefined; again: () => void } {
  const find = async (): Promise<Found> => {
    try {
      const shots = video === null ? [] : await searchOf(video).run((job) => backend.foundShots(job, video));
      return { shots, failure: null };
    } catch (error) {
      return { shots: [], failure: asFailure(error).message };
    }
  };
  const { data, refetch } = useProjectQuery(["source", "disk"], ["found shots", video], find);
  return { found: data, again: () => void refetch() };
}

export function useSheet(video: SourceId | null, found: FoundShot[] | undefined): SheetShot[] | undefined {
  const { data } = useProjectQuery(
    LABEL_READS,
    ["label sheet", video, found?.map(({ span }) => [span.start_ns, span.end_ns]).join()],
    async () => ({ video, shots: await backend.labelSheet(video, found ?? []) }),
    { enabled: found !== undefined, keepPrevious: true },
  );
  return found && data?.video === video ? data.shots : undefined;
}

/** Says so only where questions have changed too, since a label shows for itself. False if it was refused. */
export async function giveLabels(labellings: Labelling[], settle = false): Promise<boolean> {
  const done = await write(() => backend.setLabels(labellings, settle), "Labelling");
  if (done?.questions.summary) notify(done.questions.summary, done.warnings);
  return done !== undefined;
}

export function confirming(
  { source, span }: SheetShot,
  proposal: SheetShot["proposals"][number],
): Labelling[] {
  return proposal.answers.map(([subclass, answer]) => ({ source, span, subclass, answer }));
}

/** A player that loops, for as long as the component is on screen. */
export function useLoopingPlayer(): PlayerController {
  const [player] = useState(() => new PlayerController());
  useEffect(() => {
    player.setLoop(true);
    return () => void player.open(null);
  }, [player]);
  return player;
}
