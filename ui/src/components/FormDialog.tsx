import { type ReactNode, useId, useState } from "react";
import { write } from "../state/project";
import { Button } from "./Button";
import { closeDialog, Dialog } from "./Dialog";

type Props = {
  title: string;
  /** On the button. */
  verb: string;
  isReady?: boolean;
  wide?: boolean;
  /** For a form with no field to start in. */
  focusButton?: boolean;
  save: () => Promise<unknown>;
  children: ReactNode;
};

/** One change to the project, made by the button or by Enter. If it is refused, what was typed stays. */
export function FormDialog({
  title,
  verb,
  isReady = true,
  wide,
  focusButton,
  save,
  children,
}: Props): ReactNode {
  const form = useId();
  const [saving, setSaving] = useState(false);
  const submit = async (): Promise<void> => {
    setSaving(true);
    await write(() => save().then(closeDialog), title);
    setSaving(false);
  };
  const actions = (
    <Button look="primary" type="submit" form={form} autoFocus={focusButton} isDisabled={!isReady || saving}>
      {verb}
    </Button>
  );
  return (
    <Dialog title={title} wide={wide} isForm actions={actions}>
      <form
        id={form}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady && !saving) void submit();
        }}
      >
        {children}
      </form>
    </Dialog>
  );
}
