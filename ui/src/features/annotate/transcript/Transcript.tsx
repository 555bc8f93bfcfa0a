import "./transcript.css";

import { Captions, PanelLeftClose } from "lucide-react";
import type { ReactNode } from "react";
import {
  backend,
  type Cue,
  chooseDestination,
  type SourceCard,
  type SourceId,
  type SubtitleFormat,
} from "../../../backend";
import { useCommands } from "../../../commands";
import { Button, CommandMenu, dialog, EmptyState, Segmented } from "../../../components";
import { usePlayerState } from "../../../player";
import { player } from "../../../player/annotatePlayer";
import { useVoices } from "../../../source/queries";
import { showTab, transcriptTab } from "../../../source/transcriptView";
import { notify, notifyFailure } from "../../../state/notices";
import { useProjectQuery, write } from "../../../state/project";
import { useStore } from "../../../state/store";
import { count, fileName, fileStem } from "../../../text";
import { ClipList } from "../clips/ClipList";
import { ClipSettingsDialog } from "../clips/ClipSettingsDialog";
import { narratorCommands } from "../narrator/commands";
import { NarratorPanel } from "../narrator/NarratorPanel";
import { VoiceList } from "../narrator/VoiceList";
import { attachTranscript } from "./attach";
import { CueList, editCues } from "./CueList";
import { transcriptCommands as commands } from "./commands";
import { RetimeDialog } from "./RetimeDialog";
import { transcribeCommand } from "./Transcribe";

const MOST_OFFERS = 4;
const TABS = [
  ["transcript", "Transcript"],
  ["clips", "Clips"],
] as const;

type Props = { source: SourceId; card: SourceCard | undefined; cues: Cue[] | undefined };

/** The pane beside the player: the transcript, or the clips. `card` and `cues` are undefined while they load. */
export function Transcript({ source, card, cues }: Props): ReactNode {
  const tab = useStore(transcriptTab);
  const marks = usePlayerState(player, (state) => state.marks);
  const voices = useVoices(source);
  const hasCues = !!cues?.length;
  const save = async (format: SubtitleFormat): Promise<void> => {
    const to = await chooseDestination(
      "Export the transcript",
      fileStem(card?.source.name ?? "Transcript"),
      format,
    );
    const written =
      to && (await write(() => backend.exportTranscript(source, to.path, format, to.mayReplace)));
    if (written) notify(`Exported ${count(written, "cue")}`);
  };
  useCommands(commands, {
    add: marks !== null && (() => editCues(source, { add: marks }).then(() => showTab("transcript"))),
    retime: hasCues && (() => dialog.set(<RetimeDialog source={source} misfit={card?.misfit ?? null} />)),
    exportSrt: hasCues && (() => save("srt")),
    exportVtt: hasCues && (() => save("vtt")),
    remove: hasCues && (() => write(() => backend.removeTranscript(source))),
    clipSettings: async () => dialog.set(<ClipSettingsDialog settings={await backend.clipSettings()} />),
  });
  const menu = [
    [commands.attach, transcribeCommand],
    [commands.replace, commands.searchAll],
    [
      narratorCommands.point,
      narratorCommands.spanNarrator,
      narratorCommands.spanWork,
      narratorCommands.cleanTrack,
    ],
    [commands.speakerNarrator, commands.speakerWork],
    [commands.add, commands.retime, commands.clipSettings],
    [commands.exportSrt, commands.exportVtt, commands.remove],
  ];
  return (
    <section className="pane side" aria-label="Transcript">
      <div className="pane-bar transcript-bar">
        <Segmented
          label="Show"
          options={TABS}
          chosen={[tab]}
          onChange={([chosen]) => chosen && transcriptTab.set(chosen)}
        />
        <span className="grow" />
        <CommandMenu label="More for the transcript" groups={menu} />
        <Button icon={PanelLeftClose} command={commands.toggle} />
      </div>
      {tab === "transcript" && card && <Mistimed card={card} />}
      {tab === "clips" ? (
        <ClipList source={source} />
      ) : (
        cues &&
        (hasCues ? (
          <CueList source={source} cues={cues} voices={voices} />
        ) : voices?.spans.length ? (
          <VoiceList source={source} voices={voices} />
        ) : (
          <NoTranscript source={source} name={card?.source.name} />
        ))
      )}
      {tab === "transcript" && card && voices && <NarratorPanel card={card} voices={voices} />}
    </section>
  );
}

function Mistimed({ card: { misfit, guessed_cues } }: { card: SourceCard }): ReactNode {
  if (misfit === null && guessed_cues === 0) return null;
  return (
    <div className="stack small transcript-mistimed">
      <p>
        {misfit
          ? `The media ends before ${count(misfit.past_the_end, "cue")}.`
          : `The times of ${count(guessed_cues, "cue")} are guesses. Set them in the cue editor, or transcribe the sound.`}
      </p>
      {misfit ? (
        <Button command={commands.retime}>Shift…</Button>
      ) : (
        <Button command={transcribeCommand}>Transcribe…</Button>
      )}
    </div>
  );
}

function NoTranscript({ source, name }: { source: SourceId; name: string | undefined }): ReactNode {
  const offers =
    useProjectQuery(["disk"], ["transcript offers", source], () => backend.transcriptOffers(source)).data ??
    [];
  const title = (path: string): string =>
    fileName(path) === name ? "Use its own subtitles" : `Attach ${fileName(path)}`;
  const actions = (
    <>
      {offers.slice(0, MOST_OFFERS).map((path) => (
        <Button
          key={path}
          look="primary"
          className="transcript-offer"
          label={title(path)}
          onPress={() => attachTranscript(source, path).catch(notifyFailure)}
        >
          <span className="one-line">{title(path)}</span>
        </Button>
      ))}
      <Button command={commands.attach}>{offers.length > 0 ? "Choose another…" : "Attach a file…"}</Button>
      <Button command={transcribeCommand}>Transcribe…</Button>
    </>
  );
  return (
    <EmptyState icon={Captions} title="No transcript" actions={actions}>
      {offers.length > 0
        ? "There is one at hand for this file."
        : "Attach or drop subtitles, Whisper's output, an ELAN file or plain text."}
    </EmptyState>
  );
}
