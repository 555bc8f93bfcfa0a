import { CircleDashed } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { backend, type Failure, type Item, type MeaningGap } from "../../backend";
import { GetMeaningModel } from "../../models/GetMeaningModel";
import { refresh } from "../../state/project";

/** The model starts only in a pause, so that it reads no half-typed words. */
const PAUSE_MS = 400;

/** Has the model read the item on screen, and says so for as long as it has not. */
export function MeaningStatus({ item, gap }: { item: Item; gap: MeaningGap | null }): ReactNode {
  const [failure, setFailure] = useState<string | null>(null);
  const isDue = gap?.kind === "due";
  useEffect(() => {
    setFailure(null);
    if (!isDue) return;
    const check = (): unknown =>
      backend
        .checkMeaningOf(item)
        .then(() => refresh(["meaning"]))
        .catch(({ message }: Failure) => setFailure(message));
    const timer = setTimeout(check, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [item, isDue]);

  if (gap === null) return null;
  const why = gap.kind === "unreadable" ? gap.why : failure;
  return (
    <div className="row small soft meaning-status">
      <CircleDashed />
      <span className="grow">Meaning not checked{why === null ? isDue && " yet. Reading…" : `: ${why}`}</span>
      {gap.kind === "no_model" && <GetMeaningModel />}
    </div>
  );
}
