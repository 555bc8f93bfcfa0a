import type { ReactNode } from "react";
import { startJob } from "../assistant/jobs";
import { useEndpoint } from "../assistant/view";
import { LeavesTheMachine } from "../assistant/Whereabouts";
import type { Source } from "../backend";
import { Button } from "../components";

/** Cut, not rounded: 0.549 must not read as the 0.55 that admits. */
export function confidence(thousandths: number): string {
  return (Math.floor(thousandths / 10) / 100).toFixed(2);
}

/** For the Library's inspector: the model's opinion of a source, and the jobs that it can do on it. */
export function SourceAssistance({ source: { id, kind, screening } }: { source: Source }): ReactNode {
  const card = useEndpoint();
  if (!card && !screening) return null;
  const sources = [id];
  return (
    <div className="field">
      <span className="label">Assistant</span>
      {screening && (
        <p className="quotation selectable" dir="auto">
          Relevance {confidence(screening.confidence)}, says {screening.by.model}: {screening.reason}
        </p>
      )}
      <LeavesTheMachine notice={card?.notice} />
      {card && (
        <div className="row">
          <Button onPress={() => startJob({ kind: "screen", sources, category: null, again: true })}>
            Screen
          </Button>
          {kind === "video" && (
            <Button onPress={() => startJob({ kind: "caption", sources })}>Caption</Button>
          )}
          {kind !== "still" && (
            <Button onPress={() => startJob({ kind: "draft", sources, category: null, again: true })}>
              Draft items
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
