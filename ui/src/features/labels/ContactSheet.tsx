/** A video's shots as a grid, to label many at once or to see the odd one out. */

import { useVirtualizer } from "@tanstack/react-virtual";
import { SearchX, Sparkles } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { LabelAnswer, SheetShot } from "../../backend";
import { useCommands } from "../../commands";
import { holdsCtrl } from "../../commands/chords";
import { Button, EmptyState, Keys, Select } from "../../components";
import { useSize } from "../../player/useSize";
import { useStore } from "../../state/store";
import { count } from "../../text";
import { labelOf, noneInWords, openProposals, passes } from "./answers";
import type { BenchProps } from "./Bench";
import { sheetCommands } from "./commands";
import { usePosters } from "./posters";
import { confirming, giveLabels, idOf, type Subject, useLoopingPlayer } from "./queries";
import { ShotCard } from "./ShotCard";
import { Strip } from "./Strip";
import { type Filter, filter, moveCursor, tab } from "./view";

const NARROWEST_CARD = 190;
const MARGIN = 6;
const CAPTION_HEIGHT = 36;

const keyOf = ({ source, span }: SheetShot): string => `${source} ${span.start_ns} ${span.end_ns}`;

export function ContactSheet({ subjects, subject, reel, shots, at, reelChooser }: BenchProps): ReactNode {
  const [id, wanted, player] = [subject.subclass.id, useStore(filter), useLoopingPlayer()];
  const posters = usePosters(player);
  useEffect(() => {
    player.setSilent(true);
    void player.open(reel.video);
  }, [player, reel.video]);

  const shown = shots.flatMap((shot, place) => (passes(wanted, labelOf(shot, id)) ? [{ shot, place }] : []));
  const following = shown.findIndex(({ place }) => place >= at);
  const here = following < 0 ? shown.length - 1 : following;
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const selected = shown.filter(({ shot }) => ticked.has(keyOf(shot))).map(({ shot }) => shot);
  const current = shown[here]?.shot;
  const targets = selected.length > 0 ? selected : current ? [current] : [];

  const scroller = useRef<HTMLDivElement>(null);
  const width = Math.max(NARROWEST_CARD, useSize(scroller).width - 2 * MARGIN);
  const columns = Math.floor(width / NARROWEST_CARD);
  const rowHeight = Math.round(((width / columns - 2 * MARGIN) * 9) / 16) + CAPTION_HEIGHT;
  const rows = useVirtualizer({
    count: Math.ceil(shown.length / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: the virtualiser keeps sizes until it is told to measure.
  useLayoutEffect(() => rows.measure(), [rows, rowHeight]);
  useEffect(() => rows.scrollToIndex(Math.floor(here / columns)), [rows, here, columns]);

  const moveTo = (nth: number, selecting = false): void => {
    const to = Math.max(0, Math.min(nth, shown.length - 1));
    const passed = shown.slice(Math.min(here, to), Math.max(here, to) + 1).map(({ shot }) => keyOf(shot));
    if (selecting) setTicked(new Set([...ticked, ...passed]));
    moveCursor({ video: idOf(reel), at: shown[to]?.place ?? at });
  };
  const toggled = (keys: Iterable<string>, shot: SheetShot): Set<string> => {
    const next = new Set(keys);
    if (!next.delete(keyOf(shot))) next.add(keyOf(shot));
    return next;
  };
  const click = (nth: number, shot: SheetShot, event: MouseEvent): void => {
    if (holdsCtrl(event)) setTicked(toggled(ticked, shot));
    else if (!event.shiftKey) setTicked(new Set([keyOf(shot)]));
    moveTo(nth, event.shiftKey);
  };
  const settles = wanted === "differ";
  const answer = (given: LabelAnswer | null): void => {
    if (targets.length === 0) return;
    void giveLabels(
      targets.map(({ source, span }) => ({ source, span, subclass: id, answer: given })),
      settles,
    );
    setTicked(new Set());
    if (given !== null) moveTo(here + 1);
  };
  const isAboutMoves = (shot: SheetShot): boolean =>
    subjects.find(({ subclass }) => subclass.id === shot.proposals[0]?.answers[0]?.[0])?.category.id ===
    subject.category.id;
  // A move that can be read in two ways has to be chosen.
  const confirmable = targets.filter(isAboutMoves).flatMap((shot) => {
    const [only, other] = openProposals(shot);
    return only && !other ? [confirming(shot, only)] : [];
  });
  const open = (nth: number): void => {
    moveTo(nth);
    tab.set("shot");
  };
  const steps: Record<string, number> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -columns,
    ArrowDown: columns,
    Home: -shown.length,
    End: shown.length,
  };
  useCommands(sheetCommands, {
    move: (key) => moveTo(here + (steps[key.replace("Shift+", "")] ?? 0), key.startsWith("Shift+")),
    select: current && (() => setTicked(toggled(ticked, current))),
    selectAll: () =>
      setTicked(new Set(selected.length < shown.length ? shown.map(({ shot }) => keyOf(shot)) : [])),
    open: () => open(here),
    confirm: confirmable.length > 0 && (() => giveLabels(confirmable.flat())),
  });

  const [only, ...others] = targets;
  const own = only && others.length === 0 ? labelOf(only, id) : undefined;
  return (
    <>
      <div className="pane-bar label-bar">
        {reelChooser}
        <Select label="Show" hideLabel options={filters(subject)} value={wanted} onChange={filter.set} />
        <span className="soft grow one-line" data-testid="sheet-count">
          {count(shown.length, reel.video ? "shot" : "still")}
          {selected.length > 0 && `, ${selected.length} selected`}
        </span>
        <Button look="quiet" command={sheetCommands.selectAll}>
          {selected.length < shown.length ? "Select all" : "Select none"}
        </Button>
      </div>
      <div className="pane-body shot-grid on-stage" ref={scroller}>
        {shown.length === 0 && (
          <EmptyState icon={SearchX} title="No shot here has that label">
            Show all shots, or choose another video.
          </EmptyState>
        )}
        <div style={{ height: rows.getTotalSize(), position: "relative" }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <div
              key={index}
              className="shot-row"
              style={{
                top: start,
                height: rowHeight,
                gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
              }}
            >
              {shown.slice(index * columns, (index + 1) * columns).map(({ shot, place }, column) => (
                <ShotCard
                  key={keyOf(shot)}
                  {...{ shot, subject, player, posters }}
                  number={place + 1}
                  showsProposal={isAboutMoves(shot)}
                  isCurrent={shot === current}
                  isSelected={ticked.has(keyOf(shot))}
                  onClick={(event) => click(index * columns + column, shot, event)}
                  onOpen={() => open(index * columns + column)}
                />
              ))}
            </div>
          ))}
        </div>
      </div>
      <Strip
        subject={subject}
        target={targets.map(keyOf).join()}
        given={(settles ? own?.agreed : own?.mine) ?? null}
        onAnswer={answer}
      >
        {settles && (
          <span className="soft small one-line">Your answer settles it. Everyone's own label stays.</span>
        )}
        {confirmable.length > 0 && (
          <Button icon={Sparkles} command={sheetCommands.confirm}>
            Confirm the moves of {count(confirmable.length, "shot")} <Keys command={sheetCommands.confirm} />
          </Button>
        )}
      </Strip>
    </>
  );
}

function filters(subject: Subject): [Filter, string][] {
  return [
    ["all", "All shots"],
    ["unlabelled", "Without a label"],
    ...subject.terms.map(({ term }): [Filter, string] => [`term ${term.id}`, term.name]),
    ["none", noneInWords(subject)],
    ["cant_tell", "Can't tell"],
    ["differ", "Where people differ"],
  ];
}
