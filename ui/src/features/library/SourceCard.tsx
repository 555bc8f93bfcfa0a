import {
  AudioLines,
  Captions,
  Check,
  Copy,
  Film,
  Image,
  ListChecks,
  TriangleAlert,
  Unlink,
  X,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { backend, type SourceCard as Card, type SourceId, thumbnailUrl } from "../../backend";
import { Badge, Button } from "../../components";
import { useSourceCard } from "../../source/queries";
import { openSource } from "../../state/place";
import { write } from "../../state/project";
import { clock, count } from "../../text";

const ICONS = { video: Film, still: Image, audio: AudioLines };

export function removeSource(id: SourceId): Promise<unknown> {
  return write(() => backend.removeSource(id));
}

export function SourceCard({
  id,
  current,
  onSelect,
}: {
  id: SourceId;
  current: boolean;
  onSelect: () => void;
}): ReactNode {
  const card = useSourceCard(id);
  if (!card) return <div className="card" />;
  const { source, missing, items, cues, steps } = card;
  const next = steps.find(({ done }) => !done);
  return (
    <div className="card" data-current={current || undefined} data-vetting={source.vetting}>
      <button
        type="button"
        className="card-open"
        title={source.location.absolute}
        onClick={onSelect}
        onDoubleClick={() => openSource(id)}
        onFocus={onSelect}
      >
        <Poster key={`${missing} ${source.facts?.fingerprint}`} card={card} />
        <span className="card-name one-line" dir="auto">
          {source.title || source.name}
        </span>
        <span className="row faint small card-facts">
          <span className="grow one-line">
            {next ? `Next: ${next.title.toLowerCase()}` : source.vetting === "rejected" ? "Rejected" : "Done"}
          </span>
          {cues > 0 && <Captions aria-label="Has a transcript" />}
          {items > 0 && <Badge icon={ListChecks}>{count(items, "item")}</Badge>}
        </span>
      </button>
      {items === 0 && (
        <span className="card-remove on-stage">
          <Button
            icon={X}
            look="plain"
            label="Remove from the project"
            excludeFromTabOrder
            onPress={() => removeSource(id)}
          />
        </span>
      )}
    </div>
  );
}

function Poster({ card: { source, missing, replaced, duplicates } }: { card: Card }): ReactNode {
  const [failed, setFailed] = useState(false);
  const Icon = ICONS[source.kind];
  const hasPicture = !missing && !failed && source.kind !== "audio";
  return (
    <span className="poster on-stage">
      {hasPicture ? (
        <img src={thumbnailUrl(source.id)} alt="" draggable={false} onError={() => setFailed(true)} />
      ) : (
        <Icon />
      )}
      <span className="poster-note">
        {source.vetting === "admitted" && <Badge icon={Check}>Admitted</Badge>}
        {duplicates.length > 0 && <Badge icon={Copy}>Duplicate</Badge>}
        {replaced && <Badge icon={TriangleAlert}>Replaced</Badge>}
        {missing && <Badge icon={Unlink}>Missing</Badge>}
        {!missing && source.facts && source.kind !== "still" && (
          <Badge>{clock(source.facts.duration_ns)}</Badge>
        )}
      </span>
    </span>
  );
}
