import type { MouseEvent } from "react";

/** Where the word that was clicked starts and ends in a cue's text. A row's text cannot be selected, so it is measured. */
export function wordAt({ currentTarget, clientX, clientY }: MouseEvent): [start: number, end: number] | null {
  const text = currentTarget.querySelector(".cue-text")?.lastChild;
  if (!(text instanceof Text)) return null;
  const range = document.createRange();
  for (const { index, segment, isWordLike } of new Intl.Segmenter([], { granularity: "word" }).segment(
    text.data,
  )) {
    range.setStart(text, index);
    range.setEnd(text, index + segment.length);
    const isHit = [...range.getClientRects()].some(
      ({ left, right, top, bottom }) =>
        left <= clientX && clientX <= right && top <= clientY && clientY <= bottom,
    );
    if (isWordLike && isHit) return [range.startOffset, range.endOffset];
  }
  return null;
}
