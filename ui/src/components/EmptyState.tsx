import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

type Props = { icon: LucideIcon; title: string; children: ReactNode; actions?: ReactNode };

/** Says what to do next. */
export function EmptyState({ icon: Icon, title, children, actions }: Props): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h3>{title}</h3>
      <p>{children}</p>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}
