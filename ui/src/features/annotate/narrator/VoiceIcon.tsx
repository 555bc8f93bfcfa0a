import "./narrator.css";

import { CircleHelp, Clapperboard, Mic } from "lucide-react";
import type { ReactNode } from "react";
import type { Voice } from "../../../backend";

export const VOICES = {
  narrator: { icon: Mic, title: "Narrator" },
  work: { icon: Clapperboard, title: "The work's own sound" },
  unsure: { icon: CircleHelp, title: "Unsure" },
};

/** A person's mark is solid, and the model's is an outline. A `voice` of null is unsure. */
export function VoiceIcon({
  voice,
  byPerson,
}: {
  voice: Voice | null | undefined;
  byPerson: boolean;
}): ReactNode {
  if (voice === undefined) return null;
  const { icon: Icon, title } = VOICES[voice ?? "unsure"];
  const label = byPerson || voice === null ? title : `${title}, as the model hears it`;
  return (
    <span
      className="voice-icon"
      title={label}
      data-voice={voice ?? "unsure"}
      data-by-person={byPerson || undefined}
    >
      <Icon aria-label={label} />
    </span>
  );
}
