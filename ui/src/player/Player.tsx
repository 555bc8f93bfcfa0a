import { type ReactNode, useEffect, useState } from "react";
import { setFullScreen } from "../backend";
import { useCommands } from "../commands";
import { dialog } from "../components";
import { useStore } from "../state/store";
import { seeing } from "./commands";
import type { PlayerController } from "./controller";
import { useCuts } from "./cuts";
import { toggle, useMarkingKeys, useTransportKeys } from "./keys";
import { ModelView } from "./ModelView";
import { ASPECTS, Guides, Histogram, Legend, Subtitles } from "./overlays";
import { Stage } from "./Stage";
import { copyFrame, saveFrame, saveSpan } from "./saving";
import { preferences, usePlayerState } from "./state";
import { SmallTransport, Transport } from "./Transport";
import { type Annotations, Timeline } from "./timeline/Timeline";

type Props = Annotations & { controller: PlayerController; onPicture?: ReactNode };

/** The picture, the transport and the timeline. It fills its parent. */
export function Player({ controller, onPicture, ...annotations }: Props): ReactNode {
  const kind = usePlayerState(controller, ({ media }) => media?.kind);
  const absent = usePlayerState(controller, ({ source, failure }) => source === null || failure !== null);
  const { cuts, moves } = useCuts(controller);
  const histogram = useStore(preferences.histogram);
  const [falseColour, setFalseColour] = useState(false);
  const [full, setFull] = useState(false);
  const hasPicture = kind === "video" || kind === "still";

  useEffect(() => {
    controller.screen.setAids({ histogram, falseColour });
    if (histogram || falseColour) controller.redraw();
    return () => {
      controller.screen.setAids({ histogram: false, falseColour: false });
      if (falseColour) controller.redraw();
    };
  }, [controller, histogram, falseColour]);
  useEffect(() => {
    if (!full) return;
    void setFullScreen(true);
    return () => void setFullScreen(false);
  }, [full]);

  useTransportKeys(controller);
  useMarkingKeys(controller, cuts);
  useCommands(seeing, {
    fullScreen: (hasPicture || full) && (() => setFull(!full)),
    leaveFullScreen: full && (() => setFull(false)),
    thirds: hasPicture && (() => toggle(preferences.thirds)),
    centre: hasPicture && (() => toggle(preferences.centre)),
    aspect: hasPicture && nextAspect,
    histogram: hasPicture && (() => toggle(preferences.histogram)),
    falseColour: hasPicture && (() => setFalseColour(!falseColour)),
    subtitles: kind === "video" && (() => toggle(preferences.subtitles)),
    dropFrame: kind === "video" && (() => toggle(preferences.dropFrame)),
    modelView:
      kind === "video" &&
      (() => {
        controller.pause();
        dialog.set(<ModelView controller={controller} cuts={cuts} />);
      }),
    copyFrame: hasPicture && (() => copyFrame(controller)),
    saveSpan: kind === "video" && controller.showsSource && (() => saveSpan(controller)),
    saveFrame: hasPicture && (() => saveFrame(controller)),
  });

  return (
    <section className={`player on-stage ${full ? "full-screen" : ""}`} aria-label="Player">
      <Stage
        controller={controller}
        onPicture={
          <>
            <Guides />
            {onPicture}
          </>
        }
      >
        <Subtitles controller={controller} cues={annotations.cues} always={kind === "audio"} />
        {hasPicture && histogram && <Histogram controller={controller} />}
        {hasPicture && falseColour && <Legend />}
      </Stage>
      {!absent && <Transport controller={controller} falseColour={falseColour} />}
      {!absent && kind !== "still" && !full && (
        <Timeline controller={controller} cuts={cuts} moves={moves} {...annotations} />
      )}
    </section>
  );
}

/** The picture with a small transport. Its keys yield to those of the screen around it. */
export function Viewer({ controller }: { controller: PlayerController }): ReactNode {
  const moves = usePlayerState(controller, ({ media }) => media !== null && media.kind !== "still");
  useTransportKeys(controller);
  return (
    <section className="player on-stage" aria-label="Viewer">
      <Stage controller={controller} />
      {moves && <SmallTransport controller={controller} />}
    </section>
  );
}

function nextAspect(): void {
  const ratios = [0, ...ASPECTS.map(([ratio]) => ratio)];
  preferences.aspect.set(ratios[ratios.indexOf(preferences.aspect.get()) + 1] ?? 0);
}
