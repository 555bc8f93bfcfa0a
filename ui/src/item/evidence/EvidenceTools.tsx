import { Eye, SquareDashed, Upload } from "lucide-react";
import type { ReactNode } from "react";
import type { SourceCard } from "../../backend";
import { useCommands } from "../../commands";
import { Button, dialog } from "../../components";
import { usePlayerState } from "../../player";
import { player } from "../../player/annotatePlayer";
import { count } from "../../text";
import type { Editor } from "../editor/useEditing";
import { CoverDialog } from "./CoverDialog";
import { evidenceCommands } from "./commands";
import { Narration } from "./Narration";
import { Preview } from "./Preview";

/** The item editor's part for what a model will be given. */
export function EvidenceTools({ editor, card }: { editor: Editor; card: SourceCard }): ReactNode {
  const { item } = editor;
  const { source, missing } = card;
  const hasPicture = usePlayerState(
    player,
    (state) => state.source === source.id && state.media !== null && state.media.kind !== "audio",
  );
  const show = (content: ReactNode) => () => {
    player.pause();
    dialog.set(content);
  };
  useCommands(evidenceCommands, {
    preview: !missing && show(<Preview item={item} source={source} />),
    cover: hasPicture && show(<CoverDialog editor={editor} controller={player} />),
  });

  return (
    <div className="field">
      <span className="label">What a model gets</span>
      <div className="row evidence-tools">
        <Button icon={Eye} command={evidenceCommands.preview} isDisabled={missing}>
          Preview
        </Button>
        {source.kind !== "audio" && (
          <Button icon={SquareDashed} command={evidenceCommands.cover} isDisabled={!hasPicture}>
            {item.covers.length > 0 ? count(item.covers.length, "cover") : "Cover"}
          </Button>
        )}
        <Button icon={Upload} command={evidenceCommands.export} isDisabled={missing}>
          Export
        </Button>
      </div>
      <Narration item={item} source={source} />
    </div>
  );
}
