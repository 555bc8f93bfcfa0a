import { useEffect } from "react";
import { asFailure, backend, type Failure } from "../backend";
import { useErrands } from "../state/jobs";
import { queries, useProjectQuery } from "../state/project";
import { useStore } from "../state/store";

export type Embedding = {
  state: "working" | "ready" | "absent" | "failed";
  /** How far the work is, in words, once it has turned out to be long. */
  progress?: string;
  failure?: Failure;
};

const KEY = ["embedding"];

/** Works out what the items' texts mean, if the model is installed, for as long as the caller shows. */
export function useEmbedding(isWanted = true): Embedding {
  const errands = useErrands();
  const { done, total } = useStore(errands.progress);
  const { data, isFetching } = useProjectQuery(
    ["item", "models"],
    KEY,
    () =>
      errands.run(backend.embed).then(
        (isInstalled) => ({ state: isInstalled ? "ready" : "absent" }) as const,
        (error: unknown) => ({ state: "failed", failure: asFailure(error) }) as const,
      ),
    { enabled: isWanted },
  );
  // Leaving cancels the work, so whoever needs it next must start it again.
  const wasCancelled = data?.state === "failed" && data.failure.kind === "cancelled";
  useEffect(() => {
    if (wasCancelled && isWanted && !isFetching) void queries.invalidateQueries({ queryKey: KEY });
  }, [wasCancelled, isWanted, isFetching]);

  if (data && !isFetching && !wasCancelled) return data;
  const progress = `Reading what the texts mean: ${done.toLocaleString("en")} of ${total.toLocaleString("en")}`;
  return { state: "working", progress: total > 0 ? progress : undefined };
}
