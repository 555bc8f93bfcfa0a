import "./item.css";

import { Unlink } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { backend, type Evidence, type SourceId } from "../backend";
import { Split } from "../components";
import { PlayerController, Viewer } from "../player";
import { useProjectQuery } from "../state/project";
import { remembered } from "../state/store";

const textWidth = remembered("queue text width", innerWidth < 1400 ? 450 : 520);
const briefTextWidth = remembered("queue brief text width", 280);

type Props = {
  source: SourceId | null;
  evidence: Evidence | null;
  /** The text is a few lines, so the picture gets more room. */
  isBrief?: boolean;
  children: ReactNode;
};

/** Without a picture, the text takes its room. */
export function BesidePicture({ source, evidence, isBrief = false, children }: Props): ReactNode {
  const card = useProjectQuery(
    ["source", "disk"],
    ["queue source", source],
    async () => source && backend.sourceCard(source),
    { keepPrevious: true },
  ).data;
  if (card && !card.missing) {
    return (
      <Split
        label="the item"
        width={isBrief ? briefTextWidth : textWidth}
        at="end"
        side={<div className="pane">{children}</div>}
      >
        <Picture source={card.source.id} evidence={card.source.id === source ? evidence : null} />
      </Split>
    );
  }
  return (
    <div className="pane">
      {card && (
        <div className="row queue-missing small faint">
          <Unlink />
          <span className="one-line">
            {card.source.name} is not here. Add its folder to the Library to see the picture.
          </span>
        </div>
      )}
      {children}
    </div>
  );
}

/** Has a player of its own, so that Annotate stays where it was. The evidence is marked, for Shift+Space. */
function Picture({ source, evidence }: { source: SourceId; evidence: Evidence | null }): ReactNode {
  const [player] = useState(() => new PlayerController());
  const { stream = null, span } = evidence ?? {};
  const { start_ns, end_ns } = span ?? {};
  useEffect(() => {
    let current = true;
    const marks = start_ns === undefined || end_ns === undefined ? null : { start_ns, end_ns };
    player.pause();
    void player.open(source, { stream, atNs: start_ns ?? 0 }).then(() => current && player.setMarks(marks));
    return () => {
      current = false;
    };
  }, [player, source, stream, start_ns, end_ns]);
  useEffect(() => () => void player.open(null), [player]);
  return <Viewer controller={player} />;
}
