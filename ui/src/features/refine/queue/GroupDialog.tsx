import type { ReactNode } from "react";
import { backend, type RuleCard } from "../../../backend";
import { UNDO_KEYS } from "../../../commands/chords";
import { Checkbox, closeDialog, Dialog, FormDialog, useDialogState } from "../../../components";
import { notify } from "../../../state/notices";
import { useProjectQuery, write } from "../../../state/project";
import { count } from "../../../text";

export function GroupDialog({ rule, category }: { rule: RuleCard; category: string | null }): ReactNode {
  const fixes = useProjectQuery(["any"], ["group fixes", rule.name, category], () =>
    backend.groupFixes(rule.name, category),
  );
  // The tick vouches for these very changes.
  const [judged, setJudged] = useDialogState(["accept group", rule.name, category, fixes.data], false);
  // Figures from before the last change would name the wrong number on the button.
  if (!fixes.data || fixes.isFetching) return <Dialog title="Working it out…">{null}</Dialog>;
  const { safe, need_judgement, without_fix } = fixes.data;
  const taken = safe + (judged ? need_judgement : 0);

  const accept = async (): Promise<boolean> => {
    closeDialog();
    if (!(await write(() => backend.acceptGroup(rule.name, category, judged), "Accepting the group")))
      return false;
    notify(`Settled ${count(taken, "item")}. ${UNDO_KEYS} takes it all back.`);
    return true;
  };
  return (
    <FormDialog
      title={`${rule.title}${category === null ? "" : ` in ${category || "no category"}`}`}
      verb={`Accept ${count(taken, "change")}`}
      focus="verb"
      isReady={taken > 0}
      submit={accept}
    >
      {safe > 0 && <p>{count(safe, "change follows", "changes follow")} from the labels alone.</p>}
      {need_judgement > 0 && (
        <Checkbox checked={judged} onChange={setJudged}>
          I have looked at the {count(need_judgement, "item that needs", "items that need")} judgement, and
          accept
        </Checkbox>
      )}
      {without_fix > 0 && (
        <p className="soft">
          {count(without_fix, "item has", "items have")} no automatic repair, and will stay in the queue.
        </p>
      )}
    </FormDialog>
  );
}
