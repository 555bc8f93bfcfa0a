/** The tour's steps. The project itself says which are done, so the tour resumes by itself, and follows an undo. */

import type { ReactNode } from "react";
import { backend, type SourceId } from "../../backend";
import { projectCommands } from "../../commands/project";
import { Keys } from "../../components";
import { transcriptCommands } from "../../features/annotate/transcript/commands";
import { itemCommands } from "../../item/commands";
import { evidenceCommands } from "../../item/evidence";
import { usePlayerState } from "../../player";
import { player } from "../../player/annotatePlayer";
import { marking, transport } from "../../player/commands";
import { ALL_ITEMS } from "../../state/place";
import { useProjectQuery } from "../../state/project";

export type Step = { title: string; text: ReactNode; isDone: boolean };

const MOST_ITEMS = 50;

/** Undefined while the project is being asked. */
export function useTour(): { source: SourceId | null; steps: Step[] } | undefined {
  const work = useProjectQuery(["any"], ["tour"], async () => {
    const [source = null] = await backend.sourceIds("", null);
    return {
      source,
      card: source === null ? null : await backend.sourceCard(source),
      items: (await backend.itemPage(ALL_ITEMS, 0, MOST_ITEMS)).rows,
      isExported: (await backend.listReleases()).some((release) => !release.is_import),
    };
  }).data;
  const hasMoved = usePlayerState(player, ({ target }) => target > 0);
  const hasMarks = usePlayerState(player, ({ marks }) => marks !== null);
  if (work === undefined) return undefined;

  const { source, card, items, isExported } = work;
  const written = items.filter(({ state }) => state !== "draft");
  const hasCues = (card?.cues ?? 0) > 0;
  const isNarratorKnown = card?.steps.some(({ phase, done }) => phase === "narrator" && done) ?? false;
  const blocks = written.flatMap((item) => item.blocks).join("; ");
  const steps = [
    {
      title: "Watch the essay",
      text: (
        <>
          Press <Keys command={transport.play} /> to play and pause. <Keys command={transport.back} /> and{" "}
          <Keys command={transport.forward} /> step one frame.
        </>
      ),
      isDone: hasMoved || hasCues,
    },
    {
      title: "Attach its transcript",
      text: "Click “Attach demo.vtt”, on the left. That file lies beside the film.",
      isDone: hasCues,
    },
    {
      title: "Choose the evidence",
      text: (
        <>
          Click the line “Two shapes against the sun.” Then press <Keys command={marking.markShot} /> to mark
          that shot.
        </>
      ),
      isDone: hasMarks || items.length > 0,
    },
    {
      title: "Ask about it",
      text: (
        <>
          Press <Keys command={itemCommands.create} />, and type a question, the right answer and three wrong
          ones, with <kbd>Enter</kbd> after each.
        </>
      ),
      isDone: written.length > 0,
    },
    {
      title: "Mark the narrator",
      text: (
        <>
          A narrator may say the answer, so the item is blocked. Here only the narrator speaks: click any
          line, and press <Keys command={transcriptCommands.speakerNarrator} />.
        </>
      ),
      isDone: isNarratorKnown,
    },
    {
      title: "Export",
      text: blocks ? (
        `Something still blocks the item: ${blocks}. The editor says how to mend it.`
      ) : (
        <>
          It is ready. <Keys command={evidenceCommands.preview} /> plays the clip as a model gets it. Then
          press <Keys command={projectCommands.exportBenchmark} />, and click “Export…”.
        </>
      ),
      isDone: isExported,
    },
  ];
  return { source, steps };
}
