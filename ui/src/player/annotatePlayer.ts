import { status } from "../state/project";
import { PlayerController } from ".";

/** One for the life of the window, so that Annotate is where it was after a visit elsewhere. */
export const player = new PlayerController();

// There is no project for a moment whenever another is opened.
status.subscribe(() => status.get() === null && void player.open(null));
