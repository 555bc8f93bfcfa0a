/** Plays the very file that an export would write. */

import { Upload } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { backend, type Item, type Source, type Variant } from "../../backend";
import { Button, Dialog, Select, useDialogState } from "../../components";
import { useDialogKeys } from "../../components/dialogKeys";
import { PlayerController, usePlayerState, Viewer } from "../../player";
import { type Errands, useErrands } from "../../state/jobs";
import { useStore } from "../../state/store";
import { showEvidenceExport } from "./ExportEvidence";
import { Narration } from "./Narration";
import { VARIANTS } from "./variants";

export function Preview({ item, source }: { item: Item; source: Source }): ReactNode {
  const [variant, setVariant] = useDialogState<Variant>(["preview", item.id], "clip");
  const offered: Variant[] =
    source.facts?.has_sound === false ? ["clip", "subtitled"] : ["clip", "picture", "sound", "subtitled"];
  useDialogKeys({ "Ctrl+Shift+E": showEvidenceExport });
  return (
    <Dialog title="What a model gets" wide>
      <Watching key={variant} item={item} source={source} variant={variant} />
      <div className="row">
        {source.kind === "video" && (
          <Select
            label="Variant"
            hideLabel
            options={offered.map((name) => [name, VARIANTS[name].title] as const)}
            value={variant}
            onChange={setVariant}
          />
        )}
        <div className="grow">
          <Narration item={item} source={source} />
        </div>
        <Button icon={Upload} onPress={showEvidenceExport}>
          Export…
        </Button>
      </div>
    </Dialog>
  );
}

function Watching({ item, source, variant }: { item: Item; source: Source; variant: Variant }): ReactNode {
  const cutting = useErrands();
  const [controller] = useState(
    () => new PlayerController(() => cutting.run((job) => backend.openEvidencePreview(job, item, variant))),
  );
  const making = usePlayerState(controller, ({ media, failure }) => media === null && failure === null);
  const ready = usePlayerState(controller, ({ progress }) => progress?.indexed ?? false);

  useEffect(() => {
    void controller.open(source.id);
    return () => void controller.open(null);
  }, [controller, source.id]);
  useEffect(() => {
    if (ready) controller.play();
  }, [controller, ready]);

  const step = (frames: number) => () => controller.step(frames);
  useDialogKeys({
    Space: () => controller.togglePlay(),
    K: () => controller.pause(),
    J: () => controller.shuttle(-1),
    L: () => controller.shuttle(1),
    ",": step(-1),
    ".": step(1),
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    "Shift+ArrowLeft": step(-10),
    "Shift+ArrowRight": step(10),
    Home: () => controller.goTo({ frame: 0 }),
    End: step(Infinity),
  });
  return (
    <div className="evidence-screen on-stage">
      <Viewer controller={controller} />
      {making && <Making cutting={cutting} />}
    </div>
  );
}

function Making({ cutting }: { cutting: Errands }): ReactNode {
  const { done, total } = useStore(cutting.progress);
  return (
    <div className="evidence-making soft">
      Cutting the evidence…
      <progress aria-label="Cutting the evidence" value={done} max={total || 1} />
    </div>
  );
}
