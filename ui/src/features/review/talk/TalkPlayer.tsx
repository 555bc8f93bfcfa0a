import { type ReactNode, useMemo } from "react";
import type { Comment, ItemId, Thread } from "../../../backend";
import { type EvidenceMark, Player, usePlayerState } from "../../../player";
import { useStore } from "../../../state/store";
import { Drawing } from "./Drawing";
import { chosenComment } from "./draft";
import type { Footage } from "./footage";

const NO_CUES: never[] = [];

/** Shows exactly its first frame, and marks its range. */
export function chooseComment(comment: Comment, footage: Footage | null): void {
  const { id, frame_ns, last_frame_ns } = comment;
  chosenComment.set(id);
  if (footage === null || frame_ns === null) return;
  footage.show(frame_ns);
  footage.player.setMarks(last_frame_ns === null ? null : footage.spanOf(frame_ns, last_frame_ns));
}

type Props = { item: ItemId; footage: Footage; threads: Thread[] };

/** The player, with comments on its timeline and their drawings on its picture. */
export function TalkPlayer({ item, footage, threads }: Props): ReactNode {
  const chosen = useStore(chosenComment);
  const table = usePlayerState(footage.player, (state) => state.table);
  const comments = useMemo(() => threads.flatMap(({ first, replies }) => [first, ...replies]), [threads]);
  const marks = useMemo(
    () =>
      comments.flatMap(({ id, frame_ns, last_frame_ns }): EvidenceMark[] => {
        const span =
          frame_ns !== null && table.count > 0 && footage.spanOf(frame_ns, last_frame_ns ?? frame_ns);
        return span ? [{ id, span, active: id === chosen }] : [];
      }),
    [comments, footage, table, chosen],
  );
  const named = (id: string | null): Comment | undefined => comments.find((comment) => comment.id === id);
  return (
    <Player
      controller={footage.player}
      cues={NO_CUES}
      evidence={marks}
      evidenceTitle="Threads"
      onPickEvidence={(id) => {
        const comment = named(id);
        if (comment) chooseComment(comment, footage);
      }}
      onPicture={<Drawing item={item} footage={footage} chosen={named(chosen)} />}
    />
  );
}
