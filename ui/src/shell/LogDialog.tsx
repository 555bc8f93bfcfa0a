import { type ReactNode, useId } from "react";
import { backend } from "../backend";
import { Button, Dialog } from "../components";
import { notify } from "../state/notices";
import { useProjectQuery } from "../state/project";

export function LogDialog(): ReactNode {
  const log = useProjectQuery([], ["log", useId()], backend.readLog).data;
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(log?.text ?? "");
    notify("Copied the log.");
  };
  const actions = (
    <Button look="primary" isDisabled={!log} onPress={copy}>
      Copy
    </Button>
  );
  return (
    <Dialog title="Log" wide actions={actions}>
      <p className="soft">
        Send this with a report of a fault. It holds no text of your items and no key. The last seven days of
        use are in <span className="selectable">{log?.folder}</span>.
      </p>
      <pre className="log selectable small" ref={(box) => box?.scrollTo(0, box.scrollHeight)}>
        {log?.text}
      </pre>
    </Dialog>
  );
}

/** The message stays out, since it may quote an item. Some engines put it at the head of the stack. */
export function logFault(error: unknown): void {
  if (!(error instanceof Error)) return;
  void backend.logPageFault(`${error.name}\n${(error.stack ?? "").replace(error.message, "")}`);
}
