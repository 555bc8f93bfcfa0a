import "./player.css";

export { PlayerController } from "./controller";
export { useShotList } from "./cuts";
export { Player, Viewer } from "./Player";
export { Stage as Still } from "./Stage";
export { type PlayerState, usePlayerState } from "./state";
export type { ClipMark, EvidenceMark } from "./timeline/scene";
