/** The frames that a model is given, and no others, so that evidence between samples is noticed. */

import { type ReactNode, useEffect, useId, useState } from "react";
import {
  backend,
  type FrameRate,
  MOST_EXPORTED_FRAMES,
  pictures,
  type Sampled,
  type Sampling,
  USUAL_LIMITS,
} from "../backend";
import { Badge, closeDialog, Dialog, NumberField, Select } from "../components";
import { notifyFailure } from "../state/notices";
import { useProjectQuery, write } from "../state/project";
import { remembered, useStore } from "../state/store";
import type { PlayerController } from "./controller";
import { type Cut, shotNumber, transitionAt } from "./shots";
import { formatLength } from "./timecode";

const COUNTS = [4, 8, 16, 32, 64, 128];
const CHOICES: (readonly [string, string])[] = [
  ["export", "As exported"],
  ["assistant", "As the assistant sends them"],
  ...COUNTS.map((count) => [`${count}`, `${count} frames, evenly spaced`] as const),
];
const TILE = { width: 384, height: 384 };
const BATCH = 6;

const chosen = remembered<string>("player.frames", "export");

/** Undefined until the settings have come. */
function useSampling(choice: string): Sampling | undefined {
  // The assistant's limit is no part of the project, so it is asked for each time that the dialog opens.
  const opening = useId();
  return useProjectQuery(["clips"], ["sampling", choice, opening], async (): Promise<Sampling> => {
    if (COUNTS.includes(Number(choice))) return { count: Number(choice) };
    const most =
      choice === "assistant"
        ? ((await backend.endpoint())?.endpoint.limits ?? USUAL_LIMITS).frames
        : MOST_EXPORTED_FRAMES;
    return { rate: { rate: (await backend.clipSettings()).frame_rate, most } };
  }).data;
}

function RateFields({ rate }: { rate: FrameRate }): ReactNode {
  return (
    <>
      <NumberField
        label="The project's frames a second"
        value={rate.per_minute / 60}
        onChange={(perSecond) => void write(() => backend.setFrameRate(perSecond, null))}
        least={0.1}
        decimals={2}
      />
      <NumberField
        label="Fewest frames of a short clip"
        value={rate.at_least}
        onChange={(atLeast) => void write(() => backend.setFrameRate(null, atLeast))}
        least={1}
      />
    </>
  );
}

export function ModelView({ controller, cuts }: { controller: PlayerController; cuts: Cut[] }): ReactNode {
  const [{ media, marks, table }] = useState(controller.getState);
  const choice = useStore(chosen);
  const sampling = useSampling(choice);
  const [sampled, setSampled] = useState<Sampled | null>(null);
  const [urls, setUrls] = useState<string[]>([]);
  const { start_ns, end_ns } = marks ?? { start_ns: 0, end_ns: table.end };

  useEffect(() => {
    if (media === null || sampling === undefined) return;
    const made: string[] = [];
    let wanted = true;
    const load = async (): Promise<void> => {
      const found = await backend.sampleFrames(media.player, { start_ns, end_ns }, sampling);
      if (wanted) setSampled(found);
      for (let at = 0; wanted && at < found.frames.length; at += BATCH) {
        const batch = await pictures.exactFrames(media.player, found.frames.slice(at, at + BATCH), TILE);
        if (!wanted) return;
        made.push(
          ...batch.map(({ bytes }) => URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" }))),
        );
        setUrls([...made]);
      }
    };
    load().catch(notifyFailure);
    return () => {
      wanted = false;
      setUrls([]);
      made.forEach(URL.revokeObjectURL);
    };
  }, [media, sampling, start_ns, end_ns]);

  const frames = sampled?.frames ?? [];
  const [first, last] = table.framesOf({ start_ns, end_ns });
  const number = (frame: number): number => shotNumber(cuts, frame, table.count);
  // A span that ends in a transition does not reach the next shot.
  const shots = number((transitionAt(cuts, last)?.start ?? last + 1) - 1) - number(first) + 1;
  const unseen = shots - new Set(frames.filter((frame) => !transitionAt(cuts, frame)).map(number)).size;
  const pick = (frame: number): void => {
    closeDialog();
    controller.goTo({ frame });
  };
  return (
    <Dialog title="What the model sees" wide>
      <div className="row">
        <Select label="Frames" options={CHOICES} value={choice} onChange={chosen.set} />
        {sampling?.rate && <RateFields rate={sampling.rate.rate} />}
      </div>
      <div className="row">
        {sampled && (
          <p className="soft grow" role="status">
            {sampled.total} of the {last - first + 1} frames in{" "}
            {marks ? "the marked span" : "the whole video"}, up to {formatLength(sampled.longest_gap_ns)}{" "}
            apart.
            {sampled.total > frames.length &&
              ` The first ${frames.length} are shown; mark a shorter span to see the rest.`}
          </p>
        )}
        {sampled?.total === frames.length && unseen > 0 && (
          <Badge tone="bad">
            Misses {unseen} of {shots} shots
          </Badge>
        )}
      </div>
      <ol className="contact-sheet on-stage">
        {frames.map((frame, at) => (
          <li key={frame}>
            <button type="button" onClick={() => pick(frame)}>
              <div style={{ aspectRatio: `${media?.size.width} / ${media?.size.height}` }}>
                {urls[at] && <img src={urls[at]} alt="" />}
              </div>
              <span className="row small">
                <span className="grow">{controller.formatTime(table.timeOf(frame))}</span>
                <span className="faint">{frame}</span>
              </span>
            </button>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
