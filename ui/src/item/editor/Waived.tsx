import type { ReactNode } from "react";
import { backend, type ItemId } from "../../backend";
import { Button } from "../../components";
import { write } from "../../state/project";

type Props = { item: ItemId; rule: string; title: string; reason: string };

/** In place of a finding or a block that someone has waived. */
export function Waived({ item, rule, title, reason }: Props): ReactNode {
  return (
    <div className="row grow finding-actions">
      <p className="grow faint">
        {title}, waived: {reason}
      </p>
      <Button look="quiet" onPress={() => write(() => backend.waive(item, rule, null))}>
        Check again
      </Button>
    </div>
  );
}
