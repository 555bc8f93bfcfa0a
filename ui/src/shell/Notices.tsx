import { CircleAlert, CircleCheck, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { backend } from "../backend";
import { Button } from "../components";
import { TranscribeProgress } from "../features/annotate/transcript/TranscribeProgress";
import { AssistantProgress } from "../features/assistant/UnfinishedJobs";
import { slowWrite, type Task, task } from "../state/jobs";
import { dismiss, type Notice, notices } from "../state/notices";
import { type Store, useStore } from "../state/store";

const ICONS = { done: CircleCheck, warning: TriangleAlert, error: CircleAlert };

export function Notices(): ReactNode {
  return (
    <div className="notices" aria-live="polite" data-react-aria-top-layer>
      {useStore(notices).map((notice) => (
        <NoticeCard key={notice.id} {...notice} />
      ))}
      <TranscribeProgress />
      <AssistantProgress />
      <TaskCard of={task} onCancel={backend.cancelTask} />
      <TaskCard of={slowWrite} onCancel={backend.cancelWrite} />
    </div>
  );
}

function TaskCard({ of, onCancel }: { of: Store<Task | null>; onCancel: () => void }): ReactNode {
  const running = useStore(of);
  if (!running) return null;
  return (
    <div className="notice task">
      <span className="one-line">{running.label}</span>
      <progress className="grow" aria-label={running.label} value={running.done} max={running.total || 1} />
      <Button onPress={onCancel}>Cancel</Button>
    </div>
  );
}

function NoticeCard({ id, tone, text, details }: Notice): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "error" ? "alert" : undefined}>
      <Icon />
      <div className="grow selectable">
        <p>{text}</p>
        <ul className="notice-details soft small">
          {[...new Set(details)].map((detail) => (
            <li key={detail}>{detail}</li>
          ))}
        </ul>
      </div>
      {tone !== "done" && <Button icon={X} label="Dismiss" onPress={() => dismiss(id)} />}
    </div>
  );
}
