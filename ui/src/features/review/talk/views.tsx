/** What the player beside a rated item can show: its evidence, the seconds around that, the original, or what was. */

import { type ReactNode, useEffect, useLayoutEffect, useMemo, useState } from "react";
import type { Item, ItemReview } from "../../../backend";
import { useCommands } from "../../../commands";
import { Button, Keys } from "../../../components";
import { turned } from "../../../decide";
import { usePlayerState } from "../../../player";
import { viewCommands } from "../commands";
import { Footage } from "./footage";

type View = "evidence" | "around" | "original" | "earlier";

const TITLES: Record<View, string> = {
  evidence: "Evidence",
  around: "Around it",
  original: "Original",
  earlier: "Earlier",
};
const AROUND_NS = 3e9;
/** Going through a list cuts no clip for the items that are only passed. */
const SETTLES_MS = 150;

function cutOf({ source, evidence, covers }: Item): string {
  return JSON.stringify([source, evidence, covers]);
}

function useFootage(item: Item | null, clip: "present" | "earlier" | null): Footage | null {
  const cut = item?.source ? cutOf(item) : null;
  const id = item?.id;
  const footage = useMemo(
    () =>
      cut && id
        ? new Footage(clip ? { item: id, earlier: clip === "earlier", afterMs: SETTLES_MS } : undefined)
        : null,
    [id, cut, clip],
  );
  useEffect(() => () => footage?.close(), [footage]);
  return footage;
}

export type Views = { view: View; footage: Footage | null; bar: ReactNode };

export function useViews(item: Item, { earlier, has_source }: ItemReview): Views {
  const was = earlier?.[0] ?? null;
  const isRecut = was !== null && cutOf(was) !== cutOf(item);
  const [evidence, source, recut] = [
    useFootage(item, "present"),
    useFootage(item, null),
    useFootage(isRecut ? was : null, "earlier"),
  ];
  const footages = { evidence, around: source, original: source, earlier: isRecut ? recut : evidence };
  const isOffered = {
    evidence: true,
    around: has_source && item.evidence !== null,
    original: has_source,
    earlier: was !== null,
  };
  const offered = (Object.keys(TITLES) as View[]).filter((name) => isOffered[name]);
  const [wanted, setWanted] = useState<View>("evidence");
  const view = isOffered[wanted] ? wanted : "evidence";

  useLayoutEffect(() => void evidence?.player.open(item.source), [evidence, item.source]);

  const show = async (next: View): Promise<void> => {
    const [from, to] = [footages[view], footages[next]];
    const moment = from?.player.getState().media ? from.momentOf(from.player.getState().target) : null;
    setWanted(next);
    if (to === null) return;
    const stream = to === source ? { stream: item.evidence?.stream ?? null } : {};
    await to.player.open(to === recut ? (was?.source ?? null) : item.source, stream);
    const span = item.evidence?.span;
    if (to === source) to.player.setMarks(span ?? null);
    if (next === "around" && span)
      to.player.playSpan({
        start_ns: Math.max(0, span.start_ns - AROUND_NS),
        end_ns: span.end_ns + AROUND_NS,
      });
    else to.show(moment ?? span?.start_ns ?? 0);
  };
  const compared = offered.filter((name) => name !== "around");
  useCommands(viewCommands, {
    around: isOffered.around && (() => show(view === "around" ? "evidence" : "around")),
    compare: compared.length > 1 && (() => show(turned(compared, view, 1))),
  });

  const footage = footages[view];
  const bar = offered.length > 1 && (
    <div className="pane-bar review-views">
      {offered.map((name) => (
        <Button key={name} look="quiet" aria-pressed={name === view} onPress={() => show(name)}>
          {TITLES[name]}
          {name !== "evidence" && (
            <Keys command={name === "around" ? viewCommands.around : viewCommands.compare} />
          )}
        </Button>
      ))}
      {footage && <Cutting footage={footage} />}
    </div>
  );
  return { view, footage, bar };
}

function Cutting({ footage: { player } }: { footage: Footage }): ReactNode {
  const isWaiting = usePlayerState(player, ({ media, failure }) => media === null && failure === null);
  return (
    isWaiting && !player.showsSource && <span className="small soft one-line">Cutting the evidence…</span>
  );
}
