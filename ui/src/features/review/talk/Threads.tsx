import { Check, MapPin, PenLine, Reply, RotateCcw } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { backend, type Comment, type Thread } from "../../../backend";
import { useCommands } from "../../../commands";
import { Badge, Button } from "../../../components";
import { write } from "../../../state/project";
import { useStore } from "../../../state/store";
import { when } from "../../../text";
import { talkCommands } from "../commands";
import type { Talk } from "./Composer";
import { chosenComment, reviseDraft } from "./draft";
import { FrameNames } from "./FrameNames";
import { chooseComment } from "./TalkPlayer";

function toggleResolved({ first }: Thread): Promise<unknown> {
  return write(() => backend.resolveComment(first.id, !first.resolved));
}

/** An item's threads, and the keys that begin and answer them. */
export function Threads(talk: Talk): ReactNode {
  const { item, threads, footage } = talk;
  const chosen = useStore(chosenComment);
  const at = threads.findIndex(({ first, replies }) => [first, ...replies].some(({ id }) => id === chosen));
  const inHand = threads[at] ?? threads.find(({ first }) => !first.resolved) ?? threads[0];
  const begin = (isPinned: boolean): void => {
    footage?.player.pause();
    reviseDraft(item, { isPinned, replyTo: null });
  };
  const reply = ({ first }: Thread): void => reviseDraft(item, { replyTo: first.id, option: null });
  const turn = (place: number) => () => {
    const thread = threads.at(place % threads.length);
    if (thread) chooseComment(thread.first, footage);
  };
  useCommands(talkCommands, {
    comment: () => begin(!!footage?.player.getState().marks),
    commentOnFrame: footage !== null && (() => begin(true)),
    reply: inHand && (() => reply(inHand)),
    resolve: inHand && (() => toggleResolved(inHand)),
    nextThread: inHand && turn(at + 1),
    previousThread: inHand && turn(Math.max(at, 0) - 1),
  });
  if (threads.length === 0) return null;
  return (
    <ul className="threads" aria-label="Comments">
      {threads.map((thread, place) => (
        <li
          key={thread.first.id}
          aria-current={place === at}
          data-resolved={thread.first.resolved || undefined}
        >
          {[thread.first, ...thread.replies].map((comment) => (
            <Said
              key={comment.id}
              {...talk}
              comment={comment}
              isNew={thread.unread.includes(comment.id)}
              isChosen={comment.id === chosen}
            />
          ))}
          <div className="row">
            <Button look="quiet" icon={Reply} onPress={() => reply(thread)}>
              Reply
            </Button>
            <Button
              look="quiet"
              icon={thread.first.resolved ? RotateCcw : Check}
              onPress={() => toggleResolved(thread)}
            >
              {thread.first.resolved ? "Reopen" : "Resolve"}
            </Button>
            <span className="grow" />
            {thread.first.resolved && (
              <Badge tone={thread.is_newly_resolved ? "accent" : "good"}>Resolved</Badge>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}

function Said({
  comment,
  options,
  footage,
  isNew,
  isChosen,
}: Talk & { comment: Comment; isNew: boolean; isChosen: boolean }): ReactNode {
  const { author_name, time_ms, text, frame_ns, last_frame_ns, drawing, option } = comment;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => void (isChosen && box.current?.scrollIntoView({ block: "nearest" })), [isChosen]);
  const about = options.findIndex(([own]) => own === option);
  return (
    <div className="said" ref={box}>
      <div className="row small">
        <bdi className="label one-line">{author_name}</bdi>
        <time className="faint grow one-line">{when(time_ms)}</time>
        {isNew && <Badge tone="accent">New</Badge>}
        {option !== null && <Badge>{about < 0 ? "A removed option" : `Option ${about + 1}`}</Badge>}
        {frame_ns !== null && (
          <Button
            look="quiet"
            icon={drawing.length > 0 ? PenLine : MapPin}
            label="Show it"
            onPress={() => chooseComment(comment, footage)}
          >
            <FrameNames footage={footage} frames={() => [frame_ns, last_frame_ns ?? frame_ns]} />
          </Button>
        )}
      </div>
      <p dir="auto" className="selectable">
        {text}
      </p>
    </div>
  );
}
