import type { ReactNode } from "react";
import { clock } from "../../../text";
import { type Footage, useFollowing } from "./footage";

function named([firstNs, lastNs]: [number, number], footage: Footage | null): string {
  const kind = footage?.player.getState().media?.kind;
  if (kind === "still") return "The picture";
  const [first = null, last = null] = [firstNs, lastNs].map((ns) =>
    kind === "video" ? footage?.frameAt(ns) : null,
  );
  if (first !== null && last !== null) return first === last ? `Frame ${first}` : `Frames ${first}–${last}`;
  return firstNs === lastNs ? clock(firstNs) : `${clock(firstNs)}–${clock(lastNs)}`;
}

type Props = { footage: Footage | null; frames: () => [number, number] | null };

/** By the numbers that the player shows, or else by the source's clock. It follows the player. */
export function FrameNames({ footage, frames }: Props): ReactNode {
  return useFollowing(footage, () => {
    const moments = frames();
    return moments && named(moments, footage);
  });
}
