/** Having the model read the whole project, for the one check that needs it. */

import { CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type RuleList } from "../../backend";
import { Button } from "../../components";
import { GetMeaningModel, useMeaningModel } from "../../models/GetMeaningModel";
import { cancelJobs, hasJobOn, jobs, runJob } from "../../state/jobs";
import { notifyFailure } from "../../state/notices";
import { refresh } from "../../state/project";
import { useStore } from "../../state/store";
import { count } from "../../text";

export const SAME_MEANING = "same-meaning";

export function lacksMeaning({ rules, meaning_not_checked }: RuleList): boolean {
  return meaning_not_checked.items > 0 && rules.some(({ name, runs }) => name === SAME_MEANING && runs);
}

const amount = (done: number, total: number): string =>
  `${done.toLocaleString("en")} of ${count(total, "item")}`;

export function checkMeaning(): void {
  if (hasJobOn(SAME_MEANING)) return;
  const title = "Checking meaning";
  runJob(
    title,
    (job, { beginStage }) => {
      beginStage({ title, amount });
      // Also after a cancel, which keeps what was done.
      return backend.checkMeaning(job).finally(() => refresh(["meaning"]));
    },
    { subject: SAME_MEANING },
  ).catch(notifyFailure);
}

export function MeaningNotChecked({ list }: { list: RuleList }): ReactNode {
  const { items, unreadable } = list.meaning_not_checked;
  const model = useMeaningModel();
  const job = useStore(jobs).find(({ subject }) => subject === SAME_MEANING);
  return (
    <div className="row small meaning-not-checked">
      <CircleDashed />
      <span className="soft">
        Meaning not checked: {count(items, "item")}.
        {unreadable > 0 && ` Too long for the model, or not in English: ${unreadable.toLocaleString("en")}.`}
      </span>
      {job ? (
        <>
          <progress aria-label={job.title} value={job.done} max={job.total || 1} />
          <Button onPress={() => cancelJobs(({ id }) => id === job.id)}>Stop</Button>
        </>
      ) : (
        items > unreadable &&
        (model?.installed ? <Button onPress={checkMeaning}>Check meaning</Button> : <GetMeaningModel />)
      )}
    </div>
  );
}
