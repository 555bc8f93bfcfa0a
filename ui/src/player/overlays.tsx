/** What can be laid over the picture. */

import type { ReactNode } from "react";
import type { Cue } from "../backend";
import { useStore } from "../state/store";
import type { PlayerController } from "./controller";
import { EXPOSURE_BANDS, HISTOGRAM_BINS } from "./exposure";
import { preferences, usePlayerState } from "./state";

export const ASPECTS: [ratio: number, name: string][] = [
  [2.39, "2.39:1"],
  [1.85, "1.85:1"],
  [16 / 9, "16:9"],
  [4 / 3, "4:3"],
  [1, "1:1"],
  [9 / 16, "9:16"],
];

export function Guides(): ReactNode {
  const [thirds, centre, aspect] = [
    useStore(preferences.thirds),
    useStore(preferences.centre),
    useStore(preferences.aspect),
  ];
  if (!thirds && !centre && aspect === 0) return null;
  // Thirds and centre belong to the outlined frame, where there is one.
  const size =
    aspect > 0
      ? { width: `min(100cqw, ${100 * aspect}cqh)`, height: `min(100cqh, ${100 / aspect}cqw)` }
      : undefined;
  return (
    <div className="guides" data-testid="guides">
      <div className={`guides-frame ${aspect > 0 ? "masks" : ""}`} style={size}>
        {thirds && <div className="guides-thirds" />}
        {centre && <div className="guides-centre" />}
        <span>{ASPECTS.find(([ratio]) => ratio === aspect)?.[1]}</span>
      </div>
    </div>
  );
}

export function Subtitles({
  controller,
  cues,
  always,
}: {
  controller: PlayerController;
  cues: Cue[];
  always: boolean;
}): ReactNode {
  const on = useStore(preferences.subtitles) || always;
  const text = usePlayerState(controller, ({ table, frame }) => {
    const time = (table.timeOf(frame) + table.timeOf(frame + 1)) / 2;
    const spoken = on ? cues.filter(({ span }) => span.start_ns <= time && time < span.end_ns) : [];
    return spoken.map((cue) => cue.text).join("\n");
  });
  return (
    text !== "" && (
      <p className="subtitles" dir="auto">
        <span>{text}</span>
      </p>
    )
  );
}

export function Histogram({ controller }: { controller: PlayerController }): ReactNode {
  const bins = useStore(controller.screen.histogram);
  // Black bars or a clipped sky would flatten the rest, so the end bins may run off the top.
  const tallest = Math.max(0.02, ...bins.slice(1, -1));
  const outline = bins.map((share, bin) => `V${1 - Math.min(1, share / tallest)}H${bin + 1}`).join("");
  const mean = bins.reduce((sum, share, bin) => sum + (share * (bin + 0.5)) / HISTOGRAM_BINS, 0);
  return (
    <div className="scope histogram">
      <svg
        viewBox={`0 0 ${HISTOGRAM_BINS} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Luma histogram"
      >
        <path d={`M0 1${outline}V1Z`} />
      </svg>
      <div className="row">
        <span>0</span>
        <span>mean {Math.round(100 * mean)}%</span>
        <span>100</span>
      </div>
    </div>
  );
}

export function Legend(): ReactNode {
  const percent = (share: number): number => Math.round(share * 100);
  const rows = EXPOSURE_BANDS.map(
    ({ upTo, colour, name }, band) =>
      colour && (
        <li key={name} className="row">
          <i style={{ background: `rgb(${colour.join(" ")})` }} />
          <span className="grow">{name}</span>
          {percent(EXPOSURE_BANDS[band - 1]?.upTo ?? 0)}–{percent(upTo)}%
        </li>
      ),
  );
  return (
    <ul className="scope legend" aria-label="False colours">
      {rows.reverse()}
    </ul>
  );
}
