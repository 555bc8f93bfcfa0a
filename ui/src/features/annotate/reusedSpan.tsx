import { flushSync } from "react-dom";
import { backend, type ItemId, type ItemRow, type SourceId, type Span } from "../../backend";
import { closeDialog, confirm } from "../../components";
import { player } from "../../player/annotatePlayer";
import { ALL_ITEMS, place } from "../../state/place";
import { inTurn, unfinishedEdits } from "../../state/project";
import { clock } from "../../text";

/** Far more than anyone writes about one source. */
const MOST_COMPARED = 5000;

/** Writing or opening an item leaves its span marked. Any other item's span was marked on purpose. */
const opened = new Set<ItemId | null>();
place.subscribe(() => opened.add(place.get().item));

/** The item that these marks are left over from. */
export async function itemOnSpan(source: SourceId, marks: Span): Promise<ItemRow | undefined> {
  const { table } = player.getState();
  // Marks are snapped to frames, and an imported span is not.
  const snapped = (span: Span): Span =>
    span.start_ns < table.end ? table.spanOf(...table.framesOf(span)) : span;
  const isMarked = ({ start_ns, end_ns }: Span): boolean =>
    start_ns === marks.start_ns && end_ns === marks.end_ns;
  for (const finish of unfinishedEdits) finish();
  const { rows } = await inTurn(() => backend.itemPage({ ...ALL_ITEMS, source }, 0, MOST_COMPARED));
  return rows
    .filter(({ id }) => opened.has(id))
    .findLast(({ evidence }) => evidence && [evidence.span, snapped(evidence.span)].some(isMarked));
}

export async function confirmSameSpan({ stem, evidence }: ItemRow): Promise<boolean> {
  const agreed = await confirm({
    title: "Ask about the same span again?",
    verb: "Use the same span",
    refusal: "Mark another",
    children: (
      <>
        <p>
          The marked span, {evidence && `${clock(evidence.span.start_ns)}–${clock(evidence.span.end_ns)}`}, is
          already the evidence of {stem ? "this item:" : "an item that has no question yet."}
        </p>
        {stem && (
          <p className="soft one-line" dir="auto">
            {stem}
          </p>
        )}
        <p>
          For another moment, mark it with <kbd>I</kbd> and <kbd>O</kbd>, and press <kbd>N</kbd> again.
        </p>
      </>
    ),
  });
  // The dialog holds the focus until it is gone, and typing may follow at once.
  if (agreed) flushSync(closeDialog);
  return agreed;
}
