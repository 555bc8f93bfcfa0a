/** The evidence as a model would get it, with as much of it as the stage allows. */

import { EyeOff, Film, Hourglass } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { backend, type ReviewSheet } from "../../../backend";
import { EmptyState } from "../../../components";
import { Player, PlayerController, Still, usePlayerState } from "../../../player";
import { Errands } from "../../../state/jobs";

const NO_ANNOTATIONS = { cues: [], evidence: [], onPickEvidence: () => {} };

type Held = { controller: PlayerController; close: () => void };

function nameOf(sheet: ReviewSheet | null): string | null {
  return sheet?.source ? `${sheet.item} ${sheet.version}` : null;
}

function hold({ item }: ReviewSheet): Held {
  const cutting = new Errands();
  const controller = new PlayerController(() => cutting.run((job) => backend.openReviewPlayer(job, item)));
  // Room for the picture before it has a place on screen, so that it is decoded by then.
  controller.setRoom({ width: innerWidth, height: innerHeight });
  const close = (): void => {
    cutting.cancel();
    void controller.open(null);
  };
  return { controller, close };
}

/** The player of `sheet`. That of `next` is opened as soon as this one is ready. */
export function useEvidencePlayer(
  sheet: ReviewSheet | null,
  next: ReviewSheet | null,
): PlayerController | null {
  const [held] = useState(() => new Map<string, Held>());
  const [, setOpened] = useState<string | null>(null);
  const [name, nextName] = [nameOf(sheet), nameOf(next)];

  // biome-ignore lint/correctness/useExhaustiveDependencies: the names say when the sheets are other ones.
  useEffect(() => {
    if (sheet === null) return;
    let wanted = true;
    const open = (one: ReviewSheet | null): Promise<void> | undefined => {
      const own = nameOf(one);
      if (one === null || own === null || !wanted) return;
      const player = held.get(own) ?? hold(one);
      held.set(own, player);
      return player.controller.open(one.source);
    };
    for (const [other, player] of held)
      if (other !== name && other !== nextName && held.delete(other)) player.close();
    void Promise.resolve(open(sheet)).then(() => open(next));
    setOpened(name);
    return () => {
      wanted = false;
    };
  }, [held, name, nextName]);
  useEffect(
    () => () => {
      for (const player of held.values()) player.close();
      held.clear();
    },
    [held],
  );
  return held.get(name ?? "")?.controller ?? null;
}

export function Evidence({
  sheet,
  player,
}: {
  sheet: ReviewSheet | null;
  player: PlayerController | null;
}): ReactNode {
  return (
    <div className="pane on-stage review-stage">
      {sheet && player && <Staged key={nameOf(sheet)} sheet={sheet} player={player} />}
      {sheet?.source === null && (
        <EmptyState icon={Film} title="This item has no media">
          Judge it from its text.
        </EmptyState>
      )}
    </div>
  );
}

function Staged({ sheet: { stage }, player }: { sheet: ReviewSheet; player: PlayerController }): ReactNode {
  const frames = usePlayerState(player, ({ progress, table }) => (progress?.indexed ? table.count : null));
  const waiting = usePlayerState(player, ({ media, failure }) => media === null && failure === null);
  const middle = Math.floor((frames ?? 0) / 2);
  const isAtMiddle = usePlayerState(
    player,
    ({ target, failure }) => failure !== null || (frames !== null && target === middle),
  );

  useEffect(() => {
    if (frames === null) return;
    player.pause();
    player.setSilent(stage === "silent");
    if (stage === null) return;
    player.goTo({ frame: stage === "text" || stage === "frame" ? middle : 0 });
    if (stage === "silent" || stage === "full") player.play();
  }, [player, stage, frames, middle]);

  if (stage === "text") {
    return (
      <EmptyState icon={EyeOff} title="Answer from the text alone">
        The picture comes next. If this can be answered now, a model will not need to watch either.
      </EmptyState>
    );
  }
  if (waiting || (stage === "frame" && !isAtMiddle)) {
    return (
      <EmptyState icon={Hourglass} title="Cutting the evidence…">
        It will show as a model gets it, without the narrator.
      </EmptyState>
    );
  }
  return stage === "frame" ? (
    <Still controller={player} />
  ) : (
    <Player controller={player} {...NO_ANNOTATIONS} />
  );
}
