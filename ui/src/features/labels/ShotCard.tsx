import { Check, Sparkles } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { type SheetShot, type Span, thumbnailUrl } from "../../backend";
import { type PlayerController, Still, usePlayerState } from "../../player";
import { inWords, labelOf, openProposals, opinionsInWords } from "./answers";
import type { Posters } from "./posters";
import type { Subject } from "./queries";

/** A pointer that only passes over a shot starts no decoder. */
const HOVER_MS = 120;

type Props = {
  shot: SheetShot;
  number: number;
  subject: Subject;
  player: PlayerController;
  posters: Posters | null;
  showsProposal: boolean;
  isCurrent: boolean;
  isSelected: boolean;
  onClick: (event: MouseEvent) => void;
  onOpen: () => void;
};

export function ShotCard(props: Props): ReactNode {
  const { shot, number, subject, player, posters, showsProposal, isCurrent, isSelected, onClick, onOpen } =
    props;
  const [isHovered, setHovered] = useState(false);
  const isStill = shot.span.end_ns === 0;
  const label = labelOf(shot, subject.subclass.id);
  const proposed = showsProposal ? openProposals(shot).map(({ text }) => text) : [];
  const opinions = label && opinionsInWords(label, subject);
  return (
    <button
      type="button"
      className="shot-card"
      tabIndex={isCurrent ? 0 : -1}
      title={opinions || undefined}
      aria-current={isCurrent}
      aria-pressed={isSelected}
      onClick={onClick}
      onDoubleClick={onOpen}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <span className="shot-picture">
        {isStill ? (
          <img alt="" draggable={false} src={thumbnailUrl(shot.source)} />
        ) : (
          <Poster posters={posters} span={shot.span} />
        )}
        {isHovered && !isStill && <Playing player={player} span={shot.span} />}
        {isSelected && <Check />}
      </span>
      <span className="row shot-caption">
        <span className="faint small">{number}</span>
        {label ? (
          <bdi className={`one-line shot-label ${label.agreed ? "" : "disputed"}`}>
            {label.agreed ? inWords(label.agreed, subject) : opinions}
          </bdi>
        ) : (
          proposed.length > 0 && (
            <>
              <Sparkles />
              <bdi className="one-line soft">{proposed.join(" or ")}?</bdi>
            </>
          )
        )}
      </span>
    </button>
  );
}

function Poster({ posters, span: { start_ns, end_ns } }: { posters: Posters | null; span: Span }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(
    () =>
      posters?.want({ start_ns, end_ns }, (image) => {
        if (canvas.current === null) return;
        Object.assign(canvas.current, { width: image.width, height: image.height });
        canvas.current.getContext("2d")?.drawImage(image, 0, 0);
      }),
    [posters, start_ns, end_ns],
  );
  return <canvas ref={canvas} className="shot-poster" width={0} height={0} />;
}

function Playing({
  player,
  span: { start_ns, end_ns },
}: {
  player: PlayerController;
  span: Span;
}): ReactNode {
  const [firstFrame, setFirstFrame] = useState<number | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => {
      setFirstFrame(player.getState().frame);
      player.playSpan({ start_ns, end_ns });
    }, HOVER_MS);
    return () => clearTimeout(timer);
  }, [player, start_ns, end_ns]);
  // The poster stays until this shot's own frames come.
  const [hasBegun, setBegun] = useState(false);
  const isInside = usePlayerState(
    player,
    ({ frame, timeNs }) =>
      firstFrame !== null && frame !== firstFrame && timeNs >= start_ns && timeNs < end_ns,
  );
  if (isInside && !hasBegun) setBegun(true);
  return (
    <span className="shot-playing" data-begun={hasBegun || undefined}>
      {firstFrame !== null && <Still controller={player} />}
    </span>
  );
}
