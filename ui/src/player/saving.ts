/** Taking a frame or a span out of the player. */

import { backend, chooseDestination, pictures } from "../backend";
import { runJob } from "../state/jobs";
import { notify } from "../state/notices";
import { count } from "../text";
import type { PlayerController } from "./controller";

export async function copyFrame(controller: PlayerController): Promise<void> {
  const { media, frame } = controller.getState();
  if (media === null) return;
  // The clipboard must be claimed during the key press, so it is handed a promise.
  await navigator.clipboard.write([new ClipboardItem({ "image/png": pictures.png(media.player, frame) })]);
  notify(`Copied frame ${frame}.`);
}

export async function saveFrame(controller: PlayerController): Promise<void> {
  controller.pause();
  const { media, frame } = controller.getState();
  const to = media && (await chooseDestination("Save the frame", `frame-${frame}`, "png"));
  if (!to) return;
  await backend.saveFrame(media.player, frame, to.path, to.mayReplace);
  notify(`Saved frame ${frame}.`);
}

export async function saveSpan(controller: PlayerController): Promise<void> {
  controller.pause();
  const { source, stream, marks, table } = controller.getState();
  if (source === null || marks === null) return notify("Mark a span with I and O first.");
  const [first, last] = table.framesOf(marks);
  const to = await chooseDestination("Save the marked span", `frames-${first}-${last}`, "mp4");
  if (!to) return;
  const warnings = await runJob("Saving the clip", (job) =>
    backend.saveFramesAsClip(job, source, stream, [first, last], to.path, to.mayReplace),
  );
  if (warnings) notify(`Saved ${count(last - first + 1, "frame")}.`, warnings);
}
