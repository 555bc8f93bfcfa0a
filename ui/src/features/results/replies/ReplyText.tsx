import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { Passage, ReplyView } from "../../../backend";

const ROLES = { answer: "Taken as the answer", conclusion: "Where the reasoning ends up" };

/** A long reply is scrolled to the words that were taken as its answer. */
export function ReplyText({ reply: { reasoning, text, failure } }: { reply: ReplyView }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const taken = box.current?.querySelector<HTMLElement>("[data-role=answer]");
    if (box.current && taken) box.current.scrollTop = taken.offsetTop - box.current.clientHeight / 2;
  }, []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keys must be able to reach it.
    <div className="reply-text selectable" dir="auto" ref={box} tabIndex={0} data-own-arrows>
      {reasoning.length > 0 && <p className="quotation">{reasoning.map(marked)}</p>}
      {text.map(marked)}
      {text.length === 0 && <span className="faint">{failure ?? "The reply is empty."}</span>}
    </div>
  );
}

function marked({ text, role }: Passage, at: number): ReactNode {
  if (role === null) return text;
  return (
    <mark key={at} data-role={role} title={ROLES[role]}>
      {text}
    </mark>
  );
}
