import { PlayerController } from "../player";

/** One for the life of the window, so that Annotate is where it was after a visit elsewhere. */
export const player = new PlayerController();
