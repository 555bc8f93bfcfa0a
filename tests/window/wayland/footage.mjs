import { join } from "node:path";
import { desktop } from "../harness.mjs";

export const FRAME = "[data-testid=frame-number]";

/** A Wayland desktop with a project that has four seconds of video. `watch` opens the window on it. */
export async function withFootage(t) {
  const desk = await desktop(t, { wayland: true });
  const [project, video] = ["keys.clipwright", "film.mp4"].map((name) => join(desk.home, name));
  desk.run("ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc2=d=4", "-pix_fmt", "yuv420p", video);
  desk.cli("new", project);
  desk.cli("media", "add", project, video);
  const watch = async () => {
    await desk.launch(project);
    await desk.find(".poster img");
    desk.press("Return");
    await desk.shows(FRAME, "0");
  };
  return { desk, watch, items: () => desk.cli("items", project) };
}
