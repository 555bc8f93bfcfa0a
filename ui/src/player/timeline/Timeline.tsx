import { X } from "lucide-react";
import {
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useMemo,
  useReducer,
  useRef,
  useState,
  type WheelEvent,
} from "react";
import { backend, type Cue, type VoiceSpan } from "../../backend";
import { useCommands } from "../../commands";
import { holdsCtrl } from "../../commands/chords";
import { Button } from "../../components";
import { Store } from "../../state/store";
import { timelineCommands } from "../commands";
import type { PlayerController } from "../controller";
import { type Cuts, changeCut } from "../cuts";
import { clamp } from "../frameTable";
import { type Cut, type End, isSameCut, moved, shotAround } from "../shots";
import { usePlayerState } from "../state";
import { useSize } from "../useSize";
import { CueGrips, cueAt, dragCueEdge, type HeldEdge, type MoveCueEdge } from "./CueGrips";
import { type Grip, gripAt } from "./cueEdges";
import { type Drag, hitAt, snapped } from "./gestures";
import { HoverPreview } from "./HoverPreview";
import { paint } from "./paint";
import {
  type ClipMark,
  type EvidenceMark,
  lanesFor,
  type Scene,
  TIMELINE_HEIGHT,
  timeAt,
  type View,
  within,
  xOf,
  zoomed,
} from "./scene";
import { Supplies } from "./supplies";

/** What the project says about the media. */
export type Annotations = {
  cues: Cue[];
  voices?: VoiceSpan[];
  onMoveCueEdge?: MoveCueEdge;
  evidence: EvidenceMark[];
  onPickEvidence: (id: string) => void;
  /** For where that lane shows something else. */
  evidenceTitle?: string;
  /** These have a lane only while there are some. */
  clips?: ClipMark[];
  onPickClip?: (index: number) => void;
};

type Props = Annotations & Cuts & { controller: PlayerController };

const NO_CLIPS: ClipMark[] = [];
const NO_VOICES: VoiceSpan[] = [];

export function Timeline(props: Props): ReactNode {
  const player = usePlayerState(props.controller, (state) => state.media?.player);
  return (
    <div className="timeline">
      {player !== undefined && <Lanes key={player} player={player} {...props} />}
    </div>
  );
}

function Lanes({
  controller,
  player,
  cuts,
  moves,
  cues,
  voices = NO_VOICES,
  onMoveCueEdge,
  evidence,
  onPickEvidence,
  evidenceTitle,
  clips = NO_CLIPS,
  onPickClip,
}: Props & { player: number }): ReactNode {
  const area = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width } = useSize(area);
  const media = usePlayerState(controller, (state) => state.media);
  const table = usePlayerState(controller, (state) => state.table);
  const marks = usePlayerState(controller, (state) => state.marks);
  const progress = usePlayerState(controller, (state) => state.progress);
  const [supplied, resupply] = useReducer((count: number) => count + 1, 0);
  const [supplies] = useState(() => new Supplies(player, resupply));
  const [hover] = useState(() => new Store<number | null>(null));
  /** Null shows the whole file, however long it turns out to be. */
  const [chosen, setChosen] = useState<View | null>(null);
  const [movedCut, setMovedCut] = useState<{ from: Cut; to: Cut } | null>(null);
  const [held] = useState(() => new Store<HeldEdge | null>(null));
  const drag = useRef<Drag | null>(null);

  const duration = Math.max(1, table.end, progress?.duration_ns ?? 0);
  const isVideo = media?.kind === "video";
  const scene: Scene = useMemo(
    () => ({
      view: within(chosen ?? { start: 0, length: duration }, duration),
      width,
      lanes: lanesFor(isVideo, media?.has_sound ?? false, clips.length > 0),
      table,
      isVideo,
      cuts: movedCut ? cuts.map((cut) => (isSameCut(cut, movedCut.from) ? movedCut.to : cut)) : cuts,
      moves,
      surveyed: progress?.frames_surveyed ?? 0,
      cues,
      voices,
      evidence,
      clips,
      marks,
    }),
    [
      chosen,
      duration,
      width,
      isVideo,
      media,
      table,
      cuts,
      moves,
      movedCut,
      progress,
      cues,
      voices,
      evidence,
      clips,
      marks,
    ],
  );
  const { view } = scene;
  const show = (next: View): void => setChosen(next.length < duration ? within(next, duration) : null);

  useEffect(() => () => supplies.close(), [supplies]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: more thumbnails, or another view, may have better ones.
  useLayoutEffect(() => supplies.refresh(), [supplies, progress?.thumbnails, chosen]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `supplied` says that there is more to draw.
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d", { alpha: false });
    if (!pen || scene.width === 0 || media === null) return;
    pen.setTransform(window.devicePixelRatio, 0, 0, window.devicePixelRatio, 0, 0);
    paint(pen, scene, {
      supplies,
      aspect: media.size.width / media.size.height,
      soundReadTo: progress?.waveform_ns ?? 0,
    });
  }, [scene, supplies, supplied]);

  // The view turns the page when the playhead leaves it, but may be panned away from one that stands still.
  useEffect(() => {
    let last = controller.getState().target;
    return controller.subscribe(() => {
      const { target, table } = controller.getState();
      const [time, forward] = [table.timeOf(target), target > last];
      if (target === last) return;
      last = target;
      if (drag.current || (time >= view.start && time < view.start + view.length)) return;
      setChosen({ start: time - view.length * (forward ? 0.1 : 0.9), length: view.length });
    });
  }, [controller, view]);

  const zoomAtPlayhead = (factor: number): void => {
    const time = table.timeOf(controller.getState().target);
    const next = zoomed(scene, factor, time);
    show(
      time >= view.start && time <= view.start + view.length
        ? next
        : { ...next, start: time - next.length / 2 },
    );
  };
  useCommands(timelineCommands, {
    zoomIn: () => zoomAtPlayhead(2),
    zoomOut: () => zoomAtPlayhead(1 / 2),
    fit: () => {
      if (chosen || !marks) return setChosen(null);
      const length = marks.end_ns - marks.start_ns;
      show({ start: marks.start_ns - length / 10, length: length * 1.2 });
    },
  });

  const place = (event: MouseEvent): [x: number, y: number] => {
    const box = event.currentTarget.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const frameAt = (x: number): number => table.frameAt(timeAt(scene, clamp(x, 0, width)));
  const dragEdge = (anchor: number): Drag => ({
    move: (x, free) => {
      const edge = snapped(scene, x, free);
      if (edge === anchor) return;
      controller.setMarks(table.spanOf(Math.min(edge, anchor), Math.max(edge, anchor) - 1));
      controller.scrub(edge > anchor ? edge - 1 : edge);
    },
  });
  const dragCut = (from: Cut, end: End | "both"): Drag => {
    let to = from;
    controller.scrub(end === "start" ? from.start : from.end);
    return {
      move: (x) => {
        const edge = table.nearestEdge(timeAt(scene, x));
        to = moved(cuts, from, end, edge, table.count);
        setMovedCut({ from, to });
        controller.scrub(clamp(edge, to.start, to.end));
      },
      end: () => void changeCut(controller, from, to).finally(() => setMovedCut(null)),
    };
  };

  const gripUnder = (x: number, y: number): Grip | null =>
    gripAt(scene, cueAt(cues, controller.getState().timeNs), x, y);

  const pointer = {
    onPointerDown: (event: PointerEvent) => {
      if (event.button !== 0) return;
      const [x, y] = place(event);
      const hit = hitAt(scene, x, y);
      const grip = gripUnder(x, y);
      if (event.shiftKey) drag.current = dragEdge(snapped(scene, x, holdsCtrl(event)));
      else if (grip && onMoveCueEdge)
        drag.current = dragCueEdge({ controller, scene, held, save: onMoveCueEdge }, grip, x);
      else if (hit.kind === "edge") drag.current = dragEdge(hit.anchor);
      // With Ctrl, a hard cut is drawn out into a transition.
      else if (hit.kind === "cut")
        drag.current = dragCut(hit.cut, holdsCtrl(event) && hit.end === "both" ? "end" : hit.end);
      else if (hit.kind === "evidence") onPickEvidence(hit.id);
      else if (hit.kind === "clip" && onPickClip) onPickClip(hit.index);
      else {
        drag.current = { move: (to) => controller.scrub(frameAt(to)) };
        drag.current.move(x, true);
      }
      hover.set(null);
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove: (event: PointerEvent<HTMLElement>) => {
      const [x, y] = place(event);
      if (drag.current) return drag.current.move(x, holdsCtrl(event));
      event.currentTarget.dataset.over = gripUnder(x, y) ? "edge" : hitAt(scene, x, y).kind;
      hover.set(x);
    },
    onLostPointerCapture: () => {
      drag.current?.end?.();
      drag.current = null;
    },
    onPointerLeave: () => hover.set(null),
    onDoubleClick: (event: MouseEvent) => {
      const [x, y] = place(event);
      const hit = hitAt(scene, x, y);
      if (hit.kind === "cue") controller.setMarks(hit.cue.span);
      else if (hit.kind === "cut" || hit.kind === "transition") void changeCut(controller, hit.cut, null);
      else if (hit.kind === "time" && isVideo)
        controller.setMarks(table.spanOf(...shotAround(cuts, frameAt(x), table.count)));
    },
    onWheel: (event: WheelEvent) => {
      const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
      if (sideways) show({ ...view, start: timeAt(scene, event.deltaX || event.deltaY) });
      else show(zoomed(scene, 2 ** (-clamp(event.deltaY, -120, 120) / 160), timeAt(scene, place(event)[0])));
    },
  };
  const pan = (event: PointerEvent): void => {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (event.buttons === 1) show({ ...view, start: (place(event)[0] / width) * duration - view.length / 2 });
  };

  const ratio = window.devicePixelRatio;
  return (
    <>
      <div className="lane-names small faint">
        <Work controller={controller} />
        {scene.lanes.map(({ name, title, top, height }) => (
          <span key={name} style={{ top, height }}>
            {(name === "evidence" && evidenceTitle) || title}
          </span>
        ))}
      </div>
      <div className="lanes" ref={area}>
        <canvas
          ref={canvas}
          data-testid="timeline"
          role="img"
          aria-label={`Timeline from ${controller.formatTime(view.start)} to ${controller.formatTime(view.start + view.length)}`}
          width={Math.round(width * ratio)}
          height={Math.round(TIMELINE_HEIGHT * ratio)}
          style={{ width, height: TIMELINE_HEIGHT }}
          {...pointer}
        />
        {onMoveCueEdge && <CueGrips controller={controller} scene={scene} held={held} />}
        <Playhead controller={controller} scene={scene} />
        <HoverPreview controller={controller} scene={scene} supplies={supplies} hover={hover} />
        <div className="overview" onPointerDown={pan} onPointerMove={pan}>
          {chosen && (
            <div
              style={{
                left: `${(100 * view.start) / duration}%`,
                width: `${(100 * view.length) / duration}%`,
              }}
            />
          )}
        </div>
      </div>
    </>
  );
}

function Playhead({ controller, scene }: { controller: PlayerController; scene: Scene }): ReactNode {
  const edge = (frame: number): number => Math.round(xOf(scene, scene.table.timeOf(frame)));
  const left = usePlayerState(controller, ({ target }) => edge(target));
  // Close up, it covers its frame.
  const covers = usePlayerState(controller, ({ target }) =>
    edge(target + 1) - edge(target) > 3 ? edge(target + 1) - edge(target) : 1,
  );
  if (left + covers < 0 || left > scene.width) return null;
  const from = clamp(left, 0, scene.width - 1);
  return (
    <div
      className="playhead"
      style={{ left: from, width: Math.min(left + covers, scene.width) - from, height: TIMELINE_HEIGHT }}
    />
  );
}

/** How far the background work has come, and the way to stop it. */
function Work({ controller }: { controller: PlayerController }): ReactNode {
  const progress = usePlayerState(controller, (state) => state.progress);
  const { media, table } = controller.getState();
  if (!progress?.working || media === null) return null;
  const read =
    media.kind === "video"
      ? progress.frames_surveyed / progress.frames
      : progress.waveform_ns / progress.duration_ns;
  const share = progress.indexed ? read : table.end / progress.duration_ns;
  const doing = progress.indexed
    ? media.kind === "video"
      ? "Finding shots"
      : "Reading the sound"
    : "Indexing";
  return (
    <Button
      look="quiet"
      className="work"
      label={`${doing}. Press to stop the search for shots and the waveform.`}
      onPress={() => backend.stopSurvey(media.player)}
    >
      {Math.min(99, Math.floor(100 * share))}%<X />
    </Button>
  );
}
