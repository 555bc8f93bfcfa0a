import { AudioLines, Captions, Film, Image, ListChecks, Unlink, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { backend, type SourceCard as Card, type SourceId, thumbnailUrl } from "../../backend";
import { Badge, Button } from "../../components";
import { openSource } from "../../state/place";
import { useProjectQuery, write } from "../../state/project";
import { clock, count } from "../../text";

const ICONS = { video: Film, still: Image, audio: AudioLines };

/** Undefined while it loads; null if there is no such source. */
export function useSourceCard(id: SourceId | null): Card | null | undefined {
  return useProjectQuery(["source", "item", "cue", "disk"], ["source", id], async () =>
    id === null ? null : backend.sourceCard(id),
  ).data;
}

export function removeSource(id: SourceId): Promise<unknown> {
  return write(() => backend.removeSource(id));
}

export function SourceCard({ id, current }: { id: SourceId; current: boolean }): ReactNode {
  const card = useSourceCard(id);
  if (!card) return <div className="card" />;
  const { source, missing, items, cues } = card;
  return (
    <div className="card" data-current={current || undefined}>
      <button
        type="button"
        className="card-open"
        title={source.location.absolute}
        onClick={() => openSource(id)}
      >
        <Poster key={`${missing} ${source.facts?.fingerprint}`} card={card} />
        <span className="card-name one-line" dir="auto">
          {source.name}
        </span>
        <span className="row faint small card-facts">
          <span className="grow one-line">
            {source.facts && source.kind !== "audio"
              ? `${source.facts.width}×${source.facts.height}`
              : source.kind === "audio"
                ? "Sound"
                : ""}
          </span>
          {cues > 0 && <Badge icon={Captions}>Transcript</Badge>}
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

function Poster({ card: { source, missing } }: { card: Card }): ReactNode {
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
        {missing && <Badge icon={Unlink}>Missing</Badge>}
        {!missing && source.facts && source.kind !== "still" && (
          <Badge>{clock(source.facts.duration_ns)}</Badge>
        )}
      </span>
    </span>
  );
}
