/** The picture on its grey, with zoom and pan. */

import { AudioLines, FileQuestion, Film, TriangleAlert } from "lucide-react";
import {
  type PointerEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  type WheelEvent,
} from "react";
import { useCommands } from "../commands";
import { Badge, Button, EmptyState } from "../components";
import { zooming } from "./commands";
import type { PlayerController } from "./controller";
import { clamp } from "./frameTable";
import { preferences, usePlayerState } from "./state";
import { useSize } from "./useSize";

/** Device pixels to one of the source's. */
const MOST_ZOOM = 16;
/** While a pane is being dragged, the old picture is stretched. */
const RESIZE_SETTLES_MS = 150;

/** `x` and `y` are the point of the picture, from 0 to 1, that is in the middle of the stage. */
type Zoom = { scale: number; x: number; y: number };

type Props = { controller: PlayerController; onPicture?: ReactNode; children?: ReactNode };

export function Stage({ controller, onPicture, children }: Props): ReactNode {
  const stage = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useSize(stage);
  const media = usePlayerState(controller, (state) => state.media);
  const [zoomed, setZoomed] = useState<(Zoom & { player: number }) | null>(null);
  const zoom = zoomed?.player === media?.player ? zoomed : null;

  const ratio = window.devicePixelRatio;
  const source = media !== null && media.size.width > 0 ? media.size : null;
  const across = { width: Math.floor(room.width * ratio), height: Math.floor(room.height * ratio) };
  const fit = source ? Math.min(across.width / source.width, across.height / source.height) : 1;
  const scale = zoom?.scale ?? fit;
  const [width, height] = [
    Math.round((source?.width ?? 0) * scale),
    Math.round((source?.height ?? 0) * scale),
  ];
  // Whole device pixels, so that a picture at its own size is copied and not filtered.
  const offset = (side: number, space: number, middle: number): number =>
    Math.round(side <= space ? (space - side) / 2 : clamp(space / 2 - middle * side, space - side, 0));
  const [left, top] = [
    offset(width, across.width, zoom?.x ?? 0.5),
    offset(height, across.height, zoom?.y ?? 0.5),
  ];

  useLayoutEffect(() => {
    controller.screen.attach(canvas.current);
    const stops = [preferences.volume, preferences.muted].map((setting) =>
      setting.subscribe(() => controller.applyVolume()),
    );
    controller.applyVolume();
    return () => {
      for (const stop of stops) stop();
      controller.screen.attach(null);
      controller.setRoom(null);
    };
  }, [controller]);

  const wanted = zoom && source ? source : across;
  const hasRoom = useRef(false);
  useEffect(() => {
    if (wanted.width === 0 || wanted.height === 0) return;
    const report = (): void => controller.setRoom({ width: wanted.width, height: wanted.height });
    // Until the media is open, the page is still taking shape and there is no picture to keep.
    if (hasRoom.current && controller.getState().media) {
      const timer = setTimeout(report, RESIZE_SETTLES_MS);
      return () => clearTimeout(timer);
    }
    hasRoom.current = true;
    report();
  }, [controller, wanted.width, wanted.height]);

  /** Puts the picture's top left corner there, at that scale. */
  const place = (to: number, cornerX: number, cornerY: number): void => {
    if (media === null || source === null || to <= fit) return void setZoomed(null);
    const middle = (corner: number, space: number, side: number): number =>
      clamp((space / 2 - corner) / (side * to), 0, 1);
    setZoomed({
      player: media.player,
      scale: to,
      x: middle(cornerX, across.width, source.width),
      y: middle(cornerY, across.height, source.height),
    });
  };
  const zoomAbout = (to: number, x: number, y: number): void =>
    place(to, x - ((x - left) * to) / scale, y - ((y - top) * to) / scale);
  const inStage = (event: { clientX: number; clientY: number }): [number, number] => {
    const box = stage.current?.getBoundingClientRect();
    return [(event.clientX - (box?.left ?? 0)) * ratio, (event.clientY - (box?.top ?? 0)) * ratio];
  };
  const closer = zoom ? 0 : fit < 0.9 ? 1 : Math.ceil(fit * 1.5);
  useCommands(zooming, {
    zoom: source !== null && (() => zoomAbout(closer, across.width / 2, across.height / 2)),
  });

  const grip = useRef<[number, number] | null>(null);
  const pointer = {
    onWheel: (event: WheelEvent) =>
      zoomAbout(
        Math.min(scale * 2 ** (-Math.sign(event.deltaY) / 3), Math.max(MOST_ZOOM, fit)),
        ...inStage(event),
      ),
    onDoubleClick: (event: { clientX: number; clientY: number }) => zoomAbout(closer, ...inStage(event)),
    onPointerDown: (event: PointerEvent) => {
      const [x, y] = inStage(event);
      grip.current = zoom && [x - left, y - top];
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove: (event: PointerEvent) => {
      const [x, y] = inStage(event);
      if (grip.current) place(scale, x - grip.current[0], y - grip.current[1]);
    },
    onLostPointerCapture: () => {
      grip.current = null;
    },
  };

  const box = { left: left / ratio, top: top / ratio, width: width / ratio, height: height / ratio };
  return (
    <div className="stage" ref={stage}>
      <div
        className={`picture ${zoom ? "zoomed" : ""} ${zoom && scale >= 3 ? "pixels" : ""}`}
        style={box}
        hidden={!source}
        {...pointer}
      >
        <canvas ref={canvas} data-testid="picture" width={1} height={1} role="img" aria-label="The picture" />
        {onPicture}
      </div>
      <Absence controller={controller} />
      {children}
      <div className="stage-notes">
        {zoom && <Button command={zooming.zoom}>{Math.round(scale * 100)}%</Button>}
        <Warnings controller={controller} />
      </div>
    </div>
  );
}

function Absence({ controller }: { controller: PlayerController }): ReactNode {
  const source = usePlayerState(controller, (state) => state.source);
  const failure = usePlayerState(controller, (state) => state.failure);
  const isSound = usePlayerState(controller, (state) => state.media?.kind === "audio");
  if (source === null) {
    return (
      <EmptyState icon={Film} title="No media">
        Choose a video, a still or a sound file in the Library.
      </EmptyState>
    );
  }
  if (failure !== null) {
    const missing = failure.kind === "media_missing";
    return (
      <EmptyState
        icon={missing ? FileQuestion : TriangleAlert}
        title={missing ? "The media isn’t on this computer" : "This file can’t be played"}
        actions={<Button onPress={() => controller.open(source)}>Try again</Button>}
      >
        <span className="selectable">{failure.message}</span>
      </EmptyState>
    );
  }
  return isSound && <AudioLines className="stage-sound" aria-label="Sound only" />;
}

function Warnings({ controller }: { controller: PlayerController }): ReactNode {
  const cutShort = usePlayerState(controller, (state) => state.progress?.cut_short);
  const damaged = usePlayerState(controller, (state) => state.damaged);
  const waiting = usePlayerState(controller, (state) => state.awaitingIndex && state.media !== null);
  return (
    <div className="stage-warnings" role="status">
      {cutShort && <Badge tone="bad">The file is cut short, and plays as far as it goes</Badge>}
      {damaged && <Badge tone="bad">This frame is damaged; a neighbour stands in</Badge>}
      {waiting && <Badge>Indexing up to there…</Badge>}
    </div>
  );
}
