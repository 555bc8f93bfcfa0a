import { CircleAlert, CircleCheck, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components";
import { Diagnostics } from "../item/Diagnostics";
import { dismiss, type Notice, notices } from "../state/notices";
import { useStore } from "../state/store";

const ICONS = { done: CircleCheck, warning: TriangleAlert, error: CircleAlert };

export function Notices(): ReactNode {
  return (
    <div className="notices" aria-live="polite" data-react-aria-top-layer>
      {useStore(notices).map((notice) => (
        <NoticeCard key={notice.id} {...notice} />
      ))}
    </div>
  );
}

function NoticeCard({ id, tone, text, details, unlisted = 0 }: Notice): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "error" ? "alert" : undefined}>
      <Icon />
      <div className="grow selectable">
        <p>{text}</p>
        <div className="notice-details soft small">
          <Diagnostics all={details} />
          {unlisted > 0 && <p>And {unlisted.toLocaleString("en")} more.</p>}
        </div>
      </div>
      {tone !== "done" && <Button icon={X} label="Dismiss" onPress={() => dismiss(id)} />}
    </div>
  );
}
