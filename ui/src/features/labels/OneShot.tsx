/** One shot in a loop. One key labels it and moves on. */

import { ChevronDown, ChevronUp, CircleCheck, Scissors, Sparkles, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { backend, type LabelAnswer, type SheetShot, type SubclassId } from "../../backend";
import { useCommands } from "../../commands";
import { Badge, Button, Keys } from "../../components";
import { Viewer } from "../../player";
import { player as annotatePlayer } from "../../player/annotatePlayer";
import { formatLength } from "../../player/timecode";
import { notify } from "../../state/notices";
import { openSource } from "../../state/place";
import { write } from "../../state/project";
import { useStore } from "../../state/store";
import {
  afterAnswer,
  inWords,
  isAnswered,
  labelOf,
  openProposals,
  opinionsInWords,
  termsOf,
} from "./answers";
import type { BenchProps } from "./Bench";
import { labelCommands, placeCommands, shotCommands } from "./commands";
import { confirming, giveLabels, idOf, type Subject, useFoundShots, useLoopingPlayer } from "./queries";
import { Strip } from "./Strip";
import { isAtEnd, moveCursor } from "./view";

/** This near a video's end, the next one's shots are looked for. */
const SHOTS_AHEAD = 20;

export function OneShot(props: BenchProps): ReactNode {
  const { subjects, subject, pinned, reel, nextReel, previousReel, shots, at, reelChooser } = props;
  const shot = shots[at] as SheetShot;
  const { source, span } = shot;
  const { start_ns, end_ns } = span;
  const [id, player, ended] = [subject.subclass.id, useLoopingPlayer(), useStore(isAtEnd)];
  const label = labelOf(shot, id);
  useFoundShots(shots.length - at < SHOTS_AHEAD ? (nextReel?.video ?? null) : null);

  useEffect(() => {
    void player.open(source);
    if (end_ns === 0) return;
    player.setMarks({ start_ns, end_ns });
    player.playSpan({ start_ns, end_ns });
  }, [player, source, start_ns, end_ns]);

  const show = (place: number, subclass = id): void => moveCursor({ video: idOf(reel), at: place, subclass });
  const forward = (subclass = id): boolean => {
    if (at + 1 < shots.length) show(at + 1, subclass);
    else if (nextReel) moveCursor({ video: idOf(nextReel), at: null, subclass });
    return at + 1 < shots.length || nextReel !== undefined;
  };
  const back = (): void => {
    if (ended) show(at);
    else if (at > 0) show(at - 1);
    else if (previousReel) moveCursor({ video: idOf(previousReel), at: Number.MAX_SAFE_INTEGER });
  };
  const moveOn = (alsoAnswered?: (subclass: SubclassId) => boolean): void => {
    const { subclass, movesOn } = afterAnswer(id, pinned, alsoAnswered);
    if (movesOn && forward(subclass)) return;
    show(at, movesOn ? id : subclass);
    isAtEnd.set(movesOn);
  };
  const answer = (given: LabelAnswer | null): void => {
    void giveLabels([{ source, span, subclass: id, answer: given }]).then((done) => done || show(at));
    if (given === null) show(at);
    else moveOn();
  };

  const proposals = ended ? [] : openProposals(shot);
  const confirm = (proposal: SheetShot["proposals"][number]) => (): void => {
    void giveLabels(confirming(shot, proposal));
    const categoryOf = (subclass: SubclassId | undefined): unknown =>
      subjects.find((one) => one.subclass.id === subclass)?.category.id;
    const isAboutMoves = (subclass: SubclassId): boolean =>
      categoryOf(subclass) === categoryOf(proposal.answers[0]?.[0]);
    if (isAboutMoves(id)) moveOn(isAboutMoves);
    else show(at);
  };
  const term = subject.terms.find((one) => one.term.id === termsOf(label?.mine)[0])?.term;
  const makeExample = async (): Promise<void> => {
    if (term === undefined)
      return notify("Label the shot first. Its frame then becomes the example of that term.");
    const examples = [{ source, at_ns: player.getState().timeNs }, ...term.examples];
    await write(() => backend.editTaxonomy({ kind: "set-examples", term: term.id, examples }));
  };
  const toUnlabelled = (): void => {
    const open = shots.flatMap((other, place) => (place === at || isAnswered(other, id) ? [] : [place]));
    const next = open.find((place) => place > at) ?? open[0];
    if (next === undefined) notify("You have labelled all the other shots here.");
    else show(next);
  };
  useCommands(shotCommands, {
    next: () => forward(),
    previous: back,
    unlabelled: toUnlabelled,
    confirm: proposals[0] && confirm(proposals[0]),
    confirmOther: proposals[1] && confirm(proposals[1]),
    example: makeExample,
    annotate: () => {
      openSource(source);
      return annotatePlayer.open(source, { atNs: start_ns });
    },
  });

  return (
    <>
      <div className="pane-bar label-bar">
        {reelChooser}
        <Button icon={ChevronUp} command={shotCommands.previous} />
        <Button icon={ChevronDown} command={shotCommands.next} />
        <h2 data-testid="shot-number">
          {reel.video ? "Shot" : "Still"} {at + 1} of {shots.length}
        </h2>
        {end_ns > 0 && <span className="soft one-line shot-length">{formatLength(end_ns - start_ns)}</span>}
        <OwnLabels shot={shot} subjects={subjects} />
        {reel.video && <Button icon={Scissors} command={shotCommands.annotate} />}
      </div>
      <Viewer controller={player} />
      {shot.contradiction && (
        <p className="row label-note on-stage">
          <TriangleAlert /> {shot.contradiction}
        </p>
      )}
      {ended ? (
        <AtEnd open={shots.filter((one, place) => place !== at && !isAnswered(one, id)).length} />
      ) : (
        <Strip
          subject={subject}
          target={`${source} ${start_ns}`}
          given={label?.mine ?? null}
          onAnswer={answer}
        >
          {/* Others' answers would sway one's own, and agreement would then mean nothing. */}
          {label?.mine && <span className="soft small one-line">{opinionsInWords(label, subject)}</span>}
          {proposals.slice(0, 2).map(({ text }, nth) => {
            const command = nth === 0 ? shotCommands.confirm : shotCommands.confirmOther;
            return (
              <Button key={text} className="move-proposal" icon={Sparkles} command={command}>
                Camera: {text}? <Keys command={command} />
              </Button>
            );
          })}
        </Strip>
      )}
    </>
  );
}

function OwnLabels({ shot, subjects }: { shot: SheetShot; subjects: Subject[] }): ReactNode {
  return (
    <div className="row grow own-labels">
      {subjects.map((subject) => {
        const { id, name } = subject.subclass;
        const mine = labelOf(shot, id)?.mine;
        const isPlain = termsOf(mine).length > 0 || (subject.terms.length === 1 && mine !== "cant_tell");
        return mine && <Badge key={id}>{(isPlain ? "" : `${name}: `) + inWords(mine, subject)}</Badge>;
      })}
    </div>
  );
}

function AtEnd({ open }: { open: number }): ReactNode {
  const steps = [
    ...(open > 0 ? [[shotCommands.unlabelled, `Label the ${open} that you passed over`] as const] : []),
    [shotCommands.previous, "Go back"] as const,
    [placeCommands.nextSubclass, "Start on the next subclass"] as const,
    [labelCommands.ask, "Make questions…"] as const,
  ];
  return (
    <section className="strip strip-end on-stage">
      <h2 className="row">
        <CircleCheck /> That was the last shot
      </h2>
      <div className="row">
        {steps.map(([command, text]) => (
          <Button key={text} command={command}>
            {text} <Keys command={command} />
          </Button>
        ))}
      </div>
    </section>
  );
}
