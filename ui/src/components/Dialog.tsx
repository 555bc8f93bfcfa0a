import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { dismissOldErrors } from "../state/notices";
import { Store } from "../state/store";
import { Button } from "./Button";

/** The one dialog that is open. */
export const dialog = new Store<ReactNode>(null);
dialog.subscribe(() => dialog.get() !== null && dismissOldErrors());

export function closeDialog(): void {
  dialog.set(null);
}

type Props = {
  title: string;
  wide?: boolean;
  /** A click beside it must not discard what was typed. */
  isForm?: boolean;
  actions?: ReactNode;
  children: ReactNode;
};

/** Show one with `dialog.set(<MyDialog />)`. */
export function Dialog({ title, wide = false, isForm = false, actions, children }: Props): ReactNode {
  return (
    <ModalOverlay className="overlay" isOpen isDismissable={!isForm} onOpenChange={closeDialog}>
      <Modal className={wide ? "dialog wide" : "dialog"}>
        <AriaDialog>
          <div className="pane-bar">
            <Heading slot="title" className="grow one-line">
              {title}
            </Heading>
            <Button icon={X} label="Close" onPress={closeDialog} excludeFromTabOrder />
          </div>
          <div className="dialog-body stack">{children}</div>
          {actions && <div className="dialog-actions">{actions}</div>}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
