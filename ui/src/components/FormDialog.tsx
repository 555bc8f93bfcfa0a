import { type ReactNode, useId, useRef, useState } from "react";
import { spelled } from "../commands/chords";
import { notifyFailure } from "../state/notices";
import { write } from "../state/project";
import { Button } from "./Button";
import { closeDialog, commitField, Dialog, dialog } from "./Dialog";
import { useDialogKeys } from "./dialogKeys";
import { dialogDrafts } from "./dialogState";

type Submission =
  | {
      /** One change to the project. The dialog closes once it is made. */
      save: () => Promise<unknown>;
    }
  | {
      /** Work that closes the dialog and writes by itself. It says whether it was done. */
      submit: () => boolean | Promise<boolean>;
    };

type Props = Submission & {
  title: string;
  /** On the button. */
  verb: ReactNode;
  /** On the button that closes it. */
  refusal?: string;
  isReady?: boolean;
  wide?: boolean;
  /** For a form with no field to start in. */
  focus?: "verb" | "refusal";
  /** Before the buttons. */
  footer?: ReactNode;
  children: ReactNode;
};

/**
 * Every dialog that asks for something and then acts: on its button, on Enter in a field, or on Ctrl+Enter.
 * Its fields belong in `useDialogState`, and are forgotten only once the work has been done.
 */
export function FormDialog(props: Props): ReactNode {
  const { title, verb, refusal = "Cancel", isReady = true, wide, focus, footer, children } = props;
  const id = useId();
  const form = useRef<HTMLFormElement>(null);
  const [isBusy, setIsBusy] = useState(false);

  const submit = async (): Promise<void> => {
    const forget = dialogDrafts.snapshot();
    setIsBusy(true);
    try {
      if (await ("save" in props ? saveAndClose(props.save, title) : props.submit())) forget();
    } finally {
      setIsBusy(false);
    }
  };
  useDialogKeys({
    "Ctrl+Enter": () => {
      commitField();
      // Once the form has been drawn with that field's value.
      setTimeout(() => form.current?.requestSubmit());
    },
  });

  const actions = (
    <>
      {footer}
      <Button autoFocus={focus === "refusal"} onPress={closeDialog}>
        {refusal}
      </Button>
      <Button
        look="primary"
        type="submit"
        form={id}
        autoFocus={focus === "verb"}
        isDisabled={!isReady}
        isPending={isBusy}
      >
        {verb} {focus === "refusal" && <kbd>{spelled("Ctrl+Enter")}</kbd>}
      </Button>
    </>
  );
  return (
    <Dialog title={title} wide={wide} isForm actions={actions}>
      <form
        id={id}
        ref={form}
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady && !isBusy) submit().catch(notifyFailure);
        }}
      >
        {children}
      </form>
    </Dialog>
  );
}

async function saveAndClose(save: () => Promise<unknown>, title: string): Promise<boolean> {
  const mine = dialog.get();
  const saved = await write(async () => {
    await save();
    if (dialog.get() === mine) closeDialog();
    return true;
  }, title);
  return saved ?? false;
}
