/** The commands that answer in bytes; `src-tauri/src/player/pictures.rs` is their other half. */

import { invoke } from "@tauri-apps/api/core";
import { getCurrentWindow } from "@tauri-apps/api/window";
import type { Focus, FrameFormat, Size } from "./bindings";

export type ServedFrame = Size & {
  frame: number;
  damaged: boolean;
  /** The very frame, but from the proxy: coarser, and to be stretched to this size. */
  draft: boolean;
  bytes: Uint8ClampedArray<ArrayBuffer>;
};

const HEADER_BYTES = 20;

async function served(command: string, request: Record<string, unknown>): Promise<ServedFrame[]> {
  const buffer = await invoke<ArrayBuffer>(command, request);
  const frames: ServedFrame[] = [];
  for (let at = 0; at < buffer.byteLength; ) {
    const header = new DataView(buffer, at, HEADER_BYTES);
    const field = (index: number): number => header.getUint32(4 * index, true);
    const bytes = new Uint8ClampedArray(buffer, at + HEADER_BYTES, field(4));
    const [damaged, draft] = [(field(3) & 1) !== 0, (field(3) & 2) !== 0];
    frames.push({ frame: field(0), width: field(1), height: field(2), damaged, draft, bytes });
    at += HEADER_BYTES + bytes.length;
  }
  return frames;
}

export const pictures = {
  /** Undefined if the focus moved away before the frame was ready. A JPEG may be a draft; RGBA never is. */
  frame: async (player: number, frame: number, focus: Focus, format: FrameFormat) =>
    (await served("bytes_frame", { player, frame, focus, format }))[0],
  /** Small JPEGs of these frames or, until the proxy has them, of others near them; none at all until the first have been made. */
  thumbnails: (player: number, frames: number[]) => served("bytes_thumbnails", { player, frames }),
  exactFrames: (player: number, frames: number[], within: Size) =>
    served("bytes_exact_frames", { player, frames, within }),
  png: async (player: number, frame: number) =>
    new Blob([await invoke<ArrayBuffer>("bytes_png", { player, frame })], { type: "image/png" }),
  /** When each frame from `first` on starts, and then when the last ends. */
  boundaries: async (player: number, first: number) =>
    new Float64Array(await invoke<ArrayBuffer>("bytes_boundaries", { player, first })),
};

export function decodeJpeg({ bytes }: ServedFrame): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([bytes], { type: "image/jpeg" }));
}

export function setFullScreen(on: boolean): Promise<void> {
  return getCurrentWindow().setFullscreen(on);
}
