/** Plays the very file that an export would write. */

import { Mic, MicOff, Upload } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { backend, type Item, type Source, type Variant } from "../../backend";
import { Button, Dialog, Select, useDialogState } from "../../components";
import { useDialogKeys } from "../../components/dialogKeys";
import { PlayerController, usePlayerState, Viewer } from "../../player";
import { type Errands, useErrands } from "../../state/jobs";
import { refresh } from "../../state/project";
import { useStore } from "../../state/store";
import { showEvidenceExport } from "./ExportEvidence";
import { Narration, useNarration } from "./Narration";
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
  const [cutting, cuttingOriginal] = [useErrands(), useErrands()];
  const watching = (errands: Errands, withNarrator: boolean) => () =>
    new PlayerController(() =>
      errands.run((job) => backend.openEvidencePreview(job, item, variant, withNarrator)),
    );
  const [evidence] = useState(watching(cutting, false));
  const [original] = useState(watching(cuttingOriginal, true));
  const [controller, setController] = useState(evidence);
  const making = usePlayerState(evidence, ({ media, failure }) => media === null && failure === null);
  const ready = usePlayerState(evidence, ({ progress }) => progress?.indexed ?? false);
  const canCompare = usePlayerState(original, ({ progress }) => progress?.indexed ?? false);
  const isNarrated = !!useNarration(item, source)?.treatment && (variant === "clip" || variant === "sound");

  useEffect(() => {
    void evidence.open(source.id);
    return () => void evidence.open(null);
  }, [evidence, source.id]);
  useEffect(() => {
    if (!ready) return;
    evidence.play();
    void refresh(["verdict"]);
  }, [evidence, ready]);
  useEffect(() => {
    if (!ready || !isNarrated) return;
    void original.open(source.id);
    return () => void original.open(null);
  }, [original, ready, isNarrated, source.id]);

  const compare = (): void => {
    const [other, { target, playing, rate }] = [
      controller === evidence ? original : evidence,
      controller.getState(),
    ];
    controller.pause();
    other.goTo({ frame: target });
    if (playing) other.play(rate);
    setController(other);
  };
  const step = (frames: number) => () => controller.step(frames);
  useDialogKeys({
    O: canCompare && compare,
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
      <Viewer key={String(controller === evidence)} controller={controller} />
      {ready && isNarrated && (
        <Button
          className="evidence-compare"
          look={controller === evidence ? "plain" : "primary"}
          icon={controller === evidence ? MicOff : Mic}
          label="Switch between the evidence and the original"
          isDisabled={!canCompare}
          onPress={compare}
        >
          {controller === evidence ? "Evidence" : "Original, with the narrator"} <kbd>O</kbd>
        </Button>
      )}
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
