import { useVirtualizer } from "@tanstack/react-virtual";
import { type PointerEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { Cue, Span } from "../../../backend";
import { useCommands } from "../../../commands";
import { clock } from "../../../text";
import { usePlayerState } from "../../player";
import { transcriptCommands } from "../commands";
import { player } from "../player";
import { lastStarted, spanOf } from "./cues";

/** A cue can start between two frames, and the frame that shows it then starts a little earlier. */
const FRAME_SLACK_NS = 45e6;
/** How long the list stays where a person has scrolled it. */
const HANDS_OFF_MS = 4000;

export function CueList({ cues }: { cues: Cue[] }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: cues.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 52,
    getItemKey: (at) => cues[at]?.id ?? at,
    scrollPaddingEnd: 120,
    overscan: 4,
  });
  const current = usePlayerState(player, ({ timeNs }) => lastStarted(cues, timeNs + FRAME_SLACK_NS));
  const marks = usePlayerState(player, (state) => state.marks);
  const [anchor, setAnchor] = useState<number | null>(null);
  const touchedAt = useRef(Number.NEGATIVE_INFINITY);
  const touch = (): void => {
    touchedAt.current = performance.now();
  };

  useEffect(() => {
    if (current >= 0 && performance.now() - touchedAt.current > HANDS_OFF_MS) list.scrollToIndex(current);
  }, [current, list]);

  const seek = (at: number): void => {
    const cue = cues[at];
    if (cue) player.seekToTime(cue.span.start_ns);
  };
  const select = (from: number, to: number): void => player.setMarks(spanOf(cues, from, to));
  const isMarked = ({ start_ns, end_ns }: Span): boolean =>
    marks !== null && start_ns + FRAME_SLACK_NS >= marks.start_ns && (start_ns + end_ns) / 2 < marks.end_ns;
  const extend = (): void => {
    const first = cues.findIndex(({ span }) => isMarked(span));
    const last = cues.findLastIndex(({ span }) => isMarked(span));
    const here = Math.max(current, 0);
    if (here < first || here > last) select(here, here);
    else select(first, Math.min(last + 1, cues.length - 1));
  };
  useCommands(transcriptCommands, {
    previous: () => seek(current - 1),
    next: () => seek(current + 1),
    mark: extend,
  });

  const press = (event: PointerEvent, at: number): void => {
    touch();
    if (event.shiftKey) {
      select(anchor ?? Math.max(current, 0), at);
    } else {
      setAnchor(at);
      seek(at);
    }
  };
  const dragOver = (event: PointerEvent, at: number): void => {
    if (event.buttons === 1 && anchor !== null && at !== anchor) select(anchor, at);
  };

  return (
    <>
      <div className="pane-body" ref={scroller} onWheel={touch}>
        <div style={{ height: list.getTotalSize(), position: "relative" }}>
          {list.getVirtualItems().map(({ index, start, key }) => {
            const cue = cues[index];
            return (
              cue && (
                <button
                  type="button"
                  className="cue"
                  key={key}
                  ref={list.measureElement}
                  style={{ top: start }}
                  tabIndex={-1}
                  data-index={index}
                  data-marked={isMarked(cue.span) || undefined}
                  aria-current={index === current}
                  onPointerDown={(event) => press(event, index)}
                  onPointerEnter={(event) => dragOver(event, index)}
                  onDoubleClick={() => select(index, index)}
                >
                  <span className="small faint">{clock(cue.span.start_ns)}</span>
                  <span className="grow" dir="auto">
                    {cue.speaker && <b>{cue.speaker}: </b>}
                    {cue.text}
                  </span>
                </button>
              )
            );
          })}
        </div>
      </div>
      <p className="transcript-hint small faint">Drag over cues, or double-click one, to mark their span.</p>
    </>
  );
}
