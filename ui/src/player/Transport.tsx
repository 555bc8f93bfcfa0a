import {
  ArrowLeftToLine,
  ArrowRightToLine,
  ChevronFirst,
  ChevronLast,
  LayoutGrid,
  Maximize,
  Pause,
  Play,
  Repeat,
  SquarePlay,
  StepBack,
  StepForward,
  Volume2,
  VolumeOff,
  VolumeX,
} from "lucide-react";
import type { ReactNode } from "react";
import { Button, Select } from "../components";
import { useStore } from "../state/store";
import { marking, seeing, transport } from "./commands";
import { type PlayerController, SPEEDS } from "./controller";
import { Position } from "./Position";
import { preferences, usePlayerState } from "./state";
import { formatLength } from "./timecode";
import { ViewMenu } from "./ViewMenu";

type Props = { controller: PlayerController };

export function Transport({ controller, falseColour }: Props & { falseColour: boolean }): ReactNode {
  const media = usePlayerState(controller, (state) => state.media);
  const loop = usePlayerState(controller, (state) => state.loop);
  const marked = usePlayerState(controller, (state) => state.marks !== null);
  if (media === null) return <div className="transport" />;
  const isVideo = media.kind === "video";
  const view = media.kind !== "audio" && (
    <>
      <ViewMenu controller={controller} falseColour={falseColour} />
      <Button icon={Maximize} command={seeing.fullScreen} />
    </>
  );
  if (media.kind === "still") {
    return (
      <div className="transport">
        <span className="soft grow">
          Still, {media.size.width}×{media.size.height}
        </span>
        <div className="transport-group">{view}</div>
      </div>
    );
  }
  return (
    <div className="transport">
      <Position controller={controller} />
      <div className="transport-group">
        {isVideo && <Button icon={ChevronFirst} command={marking.previousShot} className="roomy" />}
        <Button icon={StepBack} command={transport.back} />
        <PlayButton controller={controller} />
        <Button icon={StepForward} command={transport.forward} />
        {isVideo && <Button icon={ChevronLast} command={marking.nextShot} className="roomy" />}
      </div>
      <div className="transport-group grow">
        <Button icon={ArrowLeftToLine} command={marking.markIn} />
        <Button icon={ArrowRightToLine} command={marking.markOut} />
        <Button icon={SquarePlay} command={transport.playSpan} isDisabled={!marked} />
        <Button icon={Repeat} command={transport.loop} aria-pressed={loop} />
        <Marked controller={controller} />
      </div>
      <div className="transport-group">
        <Speed controller={controller} />
        {media.has_sound && <Volume controller={controller} />}
        {isVideo && <Button icon={LayoutGrid} command={seeing.modelView} className="roomy" />}
        {view}
      </div>
    </div>
  );
}

export function SmallTransport({ controller }: Props): ReactNode {
  const hasSound = usePlayerState(controller, (state) => state.media?.has_sound);
  return (
    <div className="transport compact">
      <PlayButton controller={controller} />
      <Scrubber controller={controller} />
      <Position controller={controller} />
      {hasSound && <Volume controller={controller} />}
    </div>
  );
}

function Scrubber({ controller }: Props): ReactNode {
  const target = usePlayerState(controller, (state) => state.target);
  const count = usePlayerState(controller, (state) => state.table.count);
  return (
    <input
      type="range"
      className="slider grow"
      aria-label="Position"
      max={count - 1}
      value={target}
      onChange={(event) => controller.scrub(event.target.valueAsNumber)}
    />
  );
}

function PlayButton({ controller }: Props): ReactNode {
  const playing = usePlayerState(controller, (state) => state.playing);
  return (
    <Button
      icon={playing ? Pause : Play}
      command={transport.play}
      label={playing ? "Pause" : "Play"}
      className="play"
    />
  );
}

function Marked({ controller }: Props): ReactNode {
  const marks = usePlayerState(controller, (state) => state.marks);
  const table = usePlayerState(controller, (state) => state.table);
  const isVideo = usePlayerState(controller, (state) => state.media?.kind === "video");
  if (marks === null) return null;
  const [first, last] = table.framesOf(marks);
  return (
    <span className="marked one-line small" data-testid="marks">
      {isVideo && `${first}–${last} · `}
      {formatLength(marks.end_ns - marks.start_ns)}
    </span>
  );
}

function Speed({ controller }: Props): ReactNode {
  const rate = usePlayerState(controller, (state) => state.rate);
  const options = SPEEDS.map((speed) => [speed, `${rate < 0 ? "−" : ""}${speed}×`] as const);
  return (
    <Select
      label="Speed"
      hideLabel
      options={options}
      value={Math.abs(rate)}
      onChange={(speed) => controller.setSpeed(speed)}
    />
  );
}

function Volume({ controller }: Props): ReactNode {
  const [volume, muted] = [useStore(preferences.volume), useStore(preferences.muted)];
  const noDevice = usePlayerState(controller, (state) => state.noSoundDevice);
  const change = (to: number): void => {
    preferences.volume.set(to);
    preferences.muted.set(false);
  };
  return (
    <>
      <Button
        icon={noDevice ? VolumeOff : muted || volume === 0 ? VolumeX : Volume2}
        command={transport.mute}
        label={noDevice ? "This computer has no sound device" : "Mute"}
        aria-pressed={muted}
      />
      <input
        type="range"
        className="slider volume roomy"
        aria-label="Volume"
        step={5}
        value={muted ? 0 : volume}
        onChange={(event) => change(event.target.valueAsNumber)}
      />
    </>
  );
}
