import type { ComponentProps } from "react";
import { closeDialog, dialog } from "./Dialog";
import { FormDialog } from "./FormDialog";

type Question = Pick<ComponentProps<typeof FormDialog>, "title" | "verb" | "refusal" | "focus" | "children">;

/** Says whether the person agreed. The focus is on the refusal, so that stray typing cannot agree. */
export function confirm(question: Question): Promise<boolean> {
  return new Promise((resolve) => {
    const agree = (): boolean => {
      resolve(true);
      closeDialog();
      return true;
    };
    dialog.set(<FormDialog key={question.title} focus="refusal" {...question} submit={agree} />);
    const stop = dialog.subscribe(() => {
      stop();
      resolve(false);
    });
  });
}
