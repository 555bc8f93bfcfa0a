/** The evidence as a model would get it, with as much of it as the stage allows. */

import { EyeOff, FileQuestion, Film, Hourglass } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { ReviewSheet } from "../../../backend";
import { Button, EmptyState } from "../../../components";
import { Still, usePlayerState } from "../../../player";
import { relink } from "../../../source/add";
import { Footage, useFollowing } from "../talk/footage";
import { TalkPlayer } from "../talk/TalkPlayer";

function nameOf(sheet: ReviewSheet | null): string | null {
  return sheet?.source ? [sheet.item, sheet.version, sheet.obstacle, sheet.is_sound_withheld].join() : null;
}

function hold({ item }: ReviewSheet): Footage {
  const footage = new Footage({ item, earlier: false });
  // Room for the picture before it has a place on screen, so that it is decoded by then.
  footage.player.setRoom({ width: innerWidth, height: innerHeight });
  return footage;
}

/** Whether all that the stage is about is there to be seen. */
export function useIsInView(sheet: ReviewSheet, footage: Footage | null): boolean {
  const isOpen = useFollowing(footage, () => {
    const state = footage?.player.getState();
    return !!state?.progress?.indexed && state.failure === null;
  });
  return sheet.stage === "text" || sheet.source === null || (isOpen && sheet.obstacle === null);
}

/** The player of `sheet`. That of `next` is opened as soon as this one is ready. */
export function useEvidencePlayer(sheet: ReviewSheet | null, next: ReviewSheet | null): Footage | null {
  const [held] = useState(() => new Map<string, Footage>());
  const [, setOpened] = useState<string | null>(null);
  const [name, nextName] = [nameOf(sheet), nameOf(next)];

  // biome-ignore lint/correctness/useExhaustiveDependencies: the names say when the sheets are other ones.
  useEffect(() => {
    if (sheet === null) return;
    let wanted = true;
    const open = (one: ReviewSheet | null): Promise<void> | undefined => {
      const own = nameOf(one);
      if (one === null || own === null || !wanted) return;
      const footage = held.get(own) ?? hold(one);
      held.set(own, footage);
      return footage.player.open(one.source);
    };
    for (const [other, footage] of held)
      if (other !== name && other !== nextName && held.delete(other)) footage.close();
    void Promise.resolve(open(sheet)).then(() => open(next));
    setOpened(name);
    return () => {
      wanted = false;
    };
  }, [held, name, nextName]);
  useEffect(
    () => () => {
      for (const footage of held.values()) footage.close();
      held.clear();
    },
    [held],
  );
  return held.get(name ?? "") ?? null;
}

export function Evidence({
  sheet,
  footage,
}: {
  sheet: ReviewSheet | null;
  footage: Footage | null;
}): ReactNode {
  return (
    <div className="pane on-stage review-stage">
      {sheet && footage && <Staged key={nameOf(sheet)} sheet={sheet} footage={footage} />}
      {sheet?.source === null && (
        <EmptyState icon={Film} title="This item has no media">
          Judge it from its text.
        </EmptyState>
      )}
    </div>
  );
}

function Staged({ sheet, footage }: { sheet: ReviewSheet; footage: Footage }): ReactNode {
  const [{ stage, obstacle }, { player }] = [sheet, footage];
  const isMissing = usePlayerState(player, ({ failure }) => failure?.kind === "media_missing");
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
  if (obstacle !== null) {
    const find = isMissing && <Button onPress={relink}>Find the media…</Button>;
    return (
      <EmptyState icon={FileQuestion} title="This item can’t be rated yet" actions={find}>
        {obstacle}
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
    <TalkPlayer item={sheet.item} footage={footage} threads={sheet.threads} />
  );
}
