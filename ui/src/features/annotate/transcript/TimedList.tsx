import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type MouseEvent, type PointerEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { useCommands } from "../../../commands";
import { usePlayerState } from "../../../player";
import { player } from "../../../player/annotatePlayer";
import { FRAME_SLACK_NS, isMarked, lastStarted, spanOf, type Timed } from "../../../player/spans";
import { Store, useStore } from "../../../state/store";
import { transcriptCommands } from "./commands";

/** How long the list stays where a person has scrolled it. */
const HANDS_OFF_MS = 4000;

/** Stands in for the playhead while the media is missing. */
const pickedNs = new Store(0);

/** The place of the row at the playhead; -1 before the first. */
export function useCurrent(rows: Timed[]): number {
  const picked = useStore(pickedNs);
  return usePlayerState(player, ({ source, timeNs, awaitingIndex, awaitedNs }) => {
    // A key pressed right after a click means the row that was clicked, wherever the playhead still is.
    const meantNs = (awaitingIndex ? awaitedNs : null) ?? timeNs;
    return lastStarted(rows, (source === null ? picked : meantNs) + FRAME_SLACK_NS);
  });
}

type Props<Row> = {
  rows: Row[];
  keyOf: (row: Row) => string;
  children: (row: Row) => ReactNode;
  /** The person went to this row, or marked rows. */
  onPick?: (row: Row) => void;
  onMark?: () => void;
  /** A double click. Without this, it marks the row. */
  onOpen?: (row: Row, click: MouseEvent) => void;
  /** This row holds a field, so the list and its keys stay with it during playback. */
  edited?: Row;
};

/** Cues or clips. It follows playback; a click seeks; selecting rows marks their span. */
export function TimedList<Row extends Timed>({
  rows,
  keyOf,
  children,
  onPick,
  onMark,
  onOpen,
  edited,
}: Props<Row>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const editedAt = edited ? rows.indexOf(edited) : -1;
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 52,
    getItemKey: (at) => (rows[at] ? keyOf(rows[at]) : at),
    // Its field would lose the focus if the row were dropped.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), editedAt])].filter((at) => at >= 0).sort((a, b) => a - b),
    scrollPaddingEnd: 80,
    overscan: 4,
  });
  const current = useCurrent(rows);
  const followed = editedAt < 0 ? current : editedAt;
  const marks = usePlayerState(player, (state) => state.marks);
  const [anchor, setAnchor] = useState<number | null>(null);
  const touchedAt = useRef(Number.NEGATIVE_INFINITY);
  const touch = (): void => {
    touchedAt.current = performance.now();
  };

  useEffect(() => {
    const isHandsOff = editedAt < 0 && performance.now() - touchedAt.current <= HANDS_OFF_MS;
    if (followed >= 0 && !isHandsOff) list.scrollToIndex(followed);
  }, [followed, editedAt, list]);

  const seek = (at: number): void => {
    const row = rows[at];
    if (!row) return;
    player.seekToTime(row.span.start_ns);
    pickedNs.set(row.span.start_ns);
  };
  const goTo = (at: number): void => {
    seek(at);
    if (rows[at]) onPick?.(rows[at]);
  };
  /** Rows that start together are one stop, or the key could never pass them. */
  const goBack = (): void =>
    goTo(
      rows.findLastIndex(({ span }) => span.start_ns + FRAME_SLACK_NS < (rows[followed]?.span.start_ns ?? 0)),
    );
  const select = (from: number, to: number): void => {
    player.setMarks(spanOf(rows, from, to));
    onMark?.();
  };
  const extend = (): void => {
    const first = rows.findIndex((row) => isMarked(row, marks));
    const last = rows.findLastIndex((row) => isMarked(row, marks));
    const here = Math.max(current, 0);
    if (here < first || here > last) select(here, here);
    else select(first, Math.min(last + 1, rows.length - 1));
  };
  useCommands(transcriptCommands, { previous: goBack, next: () => goTo(followed + 1), mark: extend });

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
    <div className="pane-body" ref={scroller} onWheel={touch}>
      <div style={{ height: list.getTotalSize(), position: "relative" }}>
        {list.getVirtualItems().map(({ index, start, key }) => {
          const row = rows[index];
          if (!row) return null;
          const placed = {
            className: "cue",
            ref: list.measureElement,
            style: { top: start },
            "data-index": index,
            "data-marked": isMarked(row, marks) || undefined,
            "aria-current": index === current,
          };
          // A field cannot be typed in inside a button.
          return index === editedAt ? (
            <div key={key} {...placed}>
              {children(row)}
            </div>
          ) : (
            <button
              type="button"
              key={key}
              {...placed}
              tabIndex={-1}
              onPointerDown={(event) => press(event, index)}
              onPointerEnter={(event) => dragOver(event, index)}
              // Not on the press, which takes the focus from whatever the pick gives it to.
              onClick={({ shiftKey }) => shiftKey || onPick?.(row)}
              onDoubleClick={(click) => (onOpen ? onOpen(row, click) : select(index, index))}
            >
              {children(row)}
            </button>
          );
        })}
      </div>
    </div>
  );
}
