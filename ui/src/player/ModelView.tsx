/** The frames that a model is given, and no others, so that evidence between samples is noticed. */

import { type ReactNode, useEffect, useState } from "react";
import { backend, pictures, type Sampled, type Sampling } from "../backend";
import { Badge, closeDialog, Dialog, Select } from "../components";
import { notifyFailure } from "../state/notices";
import { remembered, useStore } from "../state/store";
import type { PlayerController } from "./controller";
import { countUpTo } from "./frameTable";
import { formatLength } from "./timecode";

const SAMPLINGS: Record<string, Sampling> = {
  "1 frame a second": { per_second: 1 },
  "2 frames a second": { per_second: 2 },
  ...Object.fromEntries([4, 8, 16, 32, 64, 128].map((count) => [`${count} frames`, { count }])),
};
const TILE = { width: 384, height: 384 };
const BATCH = 6;

const chosen = remembered("player.sampling", "1 frame a second");

export function ModelView({ controller, cuts }: { controller: PlayerController; cuts: number[] }): ReactNode {
  const [{ media, marks, table }] = useState(controller.getState);
  const name = useStore(chosen);
  const [sampled, setSampled] = useState<Sampled | null>(null);
  const [urls, setUrls] = useState<string[]>([]);
  const { start_ns, end_ns } = marks ?? { start_ns: 0, end_ns: table.end };

  useEffect(() => {
    if (media === null) return;
    const made: string[] = [];
    let wanted = true;
    const load = async (): Promise<void> => {
      const found = await backend.sampleFrames(
        media.player,
        { start_ns, end_ns },
        SAMPLINGS[name] ?? { per_second: 1 },
      );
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
  }, [media, name, start_ns, end_ns]);

  const frames = sampled?.frames ?? [];
  const [first, last] = table.framesOf({ start_ns, end_ns });
  const shots = countUpTo(cuts, last) - countUpTo(cuts, first) + 1;
  const unseen = shots - new Set(frames.map((frame) => countUpTo(cuts, frame))).size;
  const pick = (frame: number): void => {
    closeDialog();
    controller.goTo({ frame });
  };
  return (
    <Dialog title="What the model sees" wide>
      <div className="row">
        <Select
          label="Sampling"
          hideLabel
          options={Object.keys(SAMPLINGS).map((key) => [key, key] as const)}
          value={name}
          onChange={chosen.set}
        />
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
