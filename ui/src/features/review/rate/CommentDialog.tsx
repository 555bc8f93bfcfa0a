import type { ReactNode } from "react";
import { backend, type ChoiceId, type ReviewSheet } from "../../../backend";
import { Checkbox, FormDialog, Select, TextField, useDialogState } from "../../../components";
import type { PlayerController } from "../../../player";

export function CommentDialog({
  sheet,
  player,
}: {
  sheet: ReviewSheet;
  player: PlayerController | null;
}): ReactNode {
  const [text, setText] = useDialogState(["comment", sheet.item, "text"], "");
  const [option, setOption] = useDialogState<ChoiceId | null>(["comment", sheet.item, "option"], null);
  const [pinned, setPinned] = useDialogState(["comment", sheet.item, "pinned"], false);
  const { media, frame, timeNs = 0 } = player?.getState() ?? {};
  return (
    <FormDialog
      title="Comment"
      verb="Add"
      isReady={text.trim() !== ""}
      save={() => backend.addComment(sheet.item, text, pinned ? timeNs : null, option)}
    >
      <TextField label="What should the author know?" value={text} onChange={setText} autoFocus spellCheck />
      {media && media.kind !== "still" && (
        <Checkbox checked={pinned} onChange={setPinned}>
          Pin it to {media.kind === "video" ? `frame ${frame}` : "this moment"}
        </Checkbox>
      )}
      <Select<ChoiceId | null>
        label="About"
        options={[[null, "The whole item"], ...sheet.options]}
        value={option}
        onChange={setOption}
      />
    </FormDialog>
  );
}
