import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { isTextField } from "../commands";
import { projectCommands } from "../commands/project";
import { dismissOldErrors } from "../state/notices";
import { Store, useStore } from "../state/store";
import { Button } from "./Button";
import { useDialogKeys } from "./dialogKeys";
import { dialogDrafts } from "./dialogState";

/** The one dialog that is open. */
export const dialog = new Store<ReactNode>(null);
dialog.subscribe(() => dialog.get() !== null && dismissOldErrors());

/** What was entered in it is there again the next time. */
export function closeDialog(): void {
  commitField();
  dialog.set(null);
}

/** Closes it as submitted: the next time it starts afresh. */
export function finishDialog(): void {
  const forget = dialogDrafts.snapshot();
  closeDialog();
  forget();
}

/** A number field hands over what was typed only when it loses the focus. */
export function commitField(): void {
  document.querySelector<HTMLElement>(".dialog input[inputmode]:focus")?.blur();
}

/** WebKitGTK has no keys of its own for undoing in a field. */
const UNDO_IN_FIELD = Object.fromEntries(
  (["undo", "redo"] as const).flatMap((step) =>
    (projectCommands[step].chords ?? []).map((chord) => [
      chord,
      () => isTextField(document.activeElement) && document.execCommand(step),
    ]),
  ),
);

type Props = {
  title: string;
  wide?: boolean;
  /** A click beside it, such as one that shuts a list of suggestions, leaves it open. */
  isForm?: boolean;
  actions?: ReactNode;
  children: ReactNode;
};

/** Show one with `dialog.set(<MyDialog />)`. */
export function Dialog({ title, wide = false, isForm = false, actions, children }: Props): ReactNode {
  useDialogKeys(UNDO_IN_FIELD);
  return (
    <ModalOverlay className="overlay" isOpen isDismissable={!isForm} onOpenChange={closeDialog}>
      <Modal className={wide ? "dialog wide" : "dialog"}>
        <AriaDialog ref={keepKeysHeard}>
          <div className="pane-bar">
            <Heading slot="title" className="grow one-line">
              {title}
            </Heading>
            <Button icon={X} label="Close" onPress={closeDialog} excludeFromTabOrder />
          </div>
          <div className="dialog-body stack">{children}</div>
          {actions && (
            <div className="dialog-actions">
              <EarlierValues />
              {actions}
            </div>
          )}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

/** A button that is disabled while it has the focus swallows every key, Esc too. */
function keepKeysHeard(box: HTMLElement | null): (() => void) | undefined {
  if (box === null) return;
  const watcher = new MutationObserver(() => {
    const focused = document.activeElement;
    if (focused === document.body || focused?.matches(":disabled")) box.focus();
  });
  watcher.observe(box, { subtree: true, attributeFilter: ["disabled"] });
  return () => watcher.disconnect();
}

/** Without this, a change that was never submitted would pass for what the project has. */
function EarlierValues(): ReactNode {
  useStore(dialogDrafts.changes);
  if (!dialogDrafts.showsEarlierValues()) return null;
  return (
    <div className="row dialog-earlier small soft">
      <span className="one-line">As you left it</span>
      <Button look="quiet" label="Forget what was entered here" onPress={() => dialogDrafts.snapshot()()}>
        Reset
      </Button>
    </div>
  );
}
