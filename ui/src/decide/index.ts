export { decideCommands } from "./commands";
export { useCursor } from "./cursor";
export { DecideList } from "./DecideList";
export { DecideScreen } from "./DecideScreen";
export { Decision } from "./Decision";
export { placeWithin, turned } from "./moving";
