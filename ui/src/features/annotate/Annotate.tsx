import "./annotate.css";

import { Clapperboard, FileQuestion, FolderSearch, Unlink } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { backend, type Cue, type ItemRow, type SourceCard, type SourceId } from "../../backend";
import { useCommands } from "../../commands";
import { windowCommands } from "../../commands/project";
import { Button, dialog, EmptyState, Split } from "../../components";
import { ROW_READS } from "../../item/queries";
import { Player } from "../../player";
import { player } from "../../player/annotatePlayer";
import { relink } from "../../source/add";
import { useClips, useSourceCard, useVoices } from "../../source/queries";
import { showTab, transcriptShown, transcriptTab } from "../../source/transcriptView";
import { ALL_ITEMS, openItem, place } from "../../state/place";
import { useProjectQuery } from "../../state/project";
import { remembered, useStore } from "../../state/store";
import { ItemPane } from "./ItemPane";
import { useNarratorCommands } from "./narrator/finding";
import { chooseTranscript } from "./transcript/attach";
import { editCues } from "./transcript/CueList";
import { transcriptCommands } from "./transcript/commands";
import { ReplaceDialog } from "./transcript/ReplaceDialog";
import { openTranscribe } from "./transcript/Transcribe";
import { Transcript } from "./transcript/Transcript";
import { transcribeCommands } from "./transcript/transcribeJob";

/** More than a timeline can tell apart. Alt+↓ and the Items table reach the rest. */
const MOST_LISTED = 500;
const NO_CUES: Cue[] = [];
const NO_ROWS: ItemRow[] = [];

const editorWidth = remembered("editor width", innerWidth < 1400 ? 350 : 390);
const transcriptWidth = remembered("transcript width", innerWidth < 1400 ? 220 : 250);

export function Annotate(): ReactNode {
  const { source, item } = useStore(place);
  const card = useSourceCard(source);
  const cues = useProjectQuery(["cue"], ["cues", source], async () =>
    source === null ? NO_CUES : backend.cues(source),
  ).data;
  const rows = useProjectQuery(ROW_READS, ["items of", source], async () =>
    source === null ? NO_ROWS : (await backend.itemPage({ ...ALL_ITEMS, source }, 0, MOST_LISTED)).rows,
  ).data;
  const wantsTranscript = useStore(transcriptShown);

  // While the card loads, assume a video, so that the picture does not move when it arrives.
  const isTimed = source !== null && card !== null && card?.source.kind !== "still";
  const attach = (): unknown => {
    showTab("transcript");
    return source && chooseTranscript(source);
  };
  useCommands(transcribeCommands, {
    transcribe: isTimed && source !== null && (() => openTranscribe(source)),
  });
  useCommands(transcriptCommands, {
    toggle: isTimed && (() => transcriptShown.set(!wantsTranscript)),
    attach: isTimed && attach,
    replace: source !== null && !!cues?.length && (() => dialog.set(<ReplaceDialog source={source} />)),
    clips:
      isTimed && (() => showTab(wantsTranscript && transcriptTab.get() === "clips" ? "transcript" : "clips")),
  });

  useNarratorCommands(card?.source.facts?.has_sound && !card.missing ? card.source : null);

  if ((source === null || card === null) && item === null) {
    return (
      <EmptyState
        icon={Clapperboard}
        title="Nothing to watch yet"
        actions={<Button command={windowCommands.library}>Go to Library</Button>}
      >
        Choose a video or a still in the Library, or open an item from Items.
      </EmptyState>
    );
  }
  const hasTranscript = isTimed && wantsTranscript && (!card?.missing || !!cues?.length);
  return (
    <Split
      label="the item editor"
      width={editorWidth}
      at="end"
      side={<ItemPane card={card ?? null} rows={rows ?? NO_ROWS} />}
    >
      <Split
        label="the transcript"
        width={transcriptWidth}
        at="start"
        side={hasTranscript && <Transcript key={source} source={source} card={card} cues={cues} />}
      >
        {source === null || card === null || card?.missing ? (
          <NoPicture card={card ?? null} />
        ) : (
          <>
            {card?.replaced && (
              <p className="replaced-note small">
                Another file now has this name, so evidence and cues may point at the wrong pictures. The
                Library can mend it.
              </p>
            )}
            <Picture source={source} item={item} cues={cues ?? NO_CUES} rows={rows ?? NO_ROWS} />
          </>
        )}
      </Split>
    </Split>
  );
}

function Picture({
  source,
  item,
  cues,
  rows,
}: {
  source: SourceId;
  item: string | null;
  cues: Cue[];
  rows: ItemRow[];
}): ReactNode {
  const evidence = useMemo(
    () =>
      rows.flatMap(({ id, evidence }) =>
        evidence ? [{ id, span: evidence.span, active: id === item }] : [],
      ),
    [rows, item],
  );
  const voices = useVoices(source);
  const clips = useClips(useStore(transcriptTab) === "clips" ? source : null);
  const clipMarks = useMemo(
    () => clips.map(({ span, caption, captioned }) => ({ index: caption.clip, span, captioned })),
    [clips],
  );
  useEffect(() => {
    void show(source, item);
  }, [source, item]);
  useEffect(() => () => player.pause(), []);
  return (
    <Player
      controller={player}
      cues={cues}
      voices={voices?.spans}
      evidence={evidence}
      clips={clipMarks}
      onPickClip={(index) => player.setMarks(clips[index]?.span ?? null)}
      onMoveCueEdge={({ id }, edge, to_ns) => editCues(source, { move_edge: { cue: id, edge, to_ns } })}
      onPickEvidence={(id) => openItem({ id, source })}
    />
  );
}

let shown: { source: SourceId | null; item: string | null } = { source: null, item: null };

/** Opens the source if it is another, and goes to the item's evidence if that is another. */
async function show(source: SourceId, item: string | null): Promise<void> {
  if (shown.source === source && shown.item === item && player.getState().source === source) return;
  const evidence = item === null ? null : (await backend.item(item))?.evidence;
  if (place.get().source !== source || place.get().item !== item) return;

  shown = { source, item };
  const atNs = player.getState().source === source ? undefined : evidence?.span.start_ns;
  await player.open(source, { stream: evidence?.stream, atNs });
  const { marks } = player.getState();
  const isMarked = marks?.start_ns === evidence?.span.start_ns && marks?.end_ns === evidence?.span.end_ns;
  if (!evidence || isMarked || place.get().item !== item) return;
  player.setMarks(evidence.span);
  player.seekToTime(evidence.span.start_ns);
}

function NoPicture({ card }: { card: SourceCard | null }): ReactNode {
  // The transcript beside it must not take its times from the last film.
  useEffect(() => void player.open(null), []);
  const actions = (
    <>
      <Button icon={FolderSearch} onPress={relink}>
        Find it in a folder…
      </Button>
    </>
  );
  return (
    <div className="pane no-picture on-stage">
      {card === null ? (
        <EmptyState icon={FileQuestion} title="This item has no media">
          It can be edited, refined and exported all the same.
        </EmptyState>
      ) : (
        <EmptyState icon={Unlink} title={`${card.source.name} is not here`} actions={actions}>
          Its items can be edited, refined and exported all the same. It was expected at{" "}
          <span className="selectable">{card.source.location.absolute}</span>
        </EmptyState>
      )}
    </div>
  );
}
