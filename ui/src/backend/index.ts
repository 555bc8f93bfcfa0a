import { convertFileSrc } from "@tauri-apps/api/core";
import { getCurrentWebview } from "@tauri-apps/api/webview";
import { getCurrentWindow } from "@tauri-apps/api/window";
import type { Failure, SourceId } from "./bindings";

export * from "./bindings";
export { commands as backend } from "./bindings";
export * from "./dialogs";
export * from "./mac";
export * from "./pictures";

/** Whatever was thrown, as the backend would report it. */
export function asFailure(error: unknown): Failure {
  if (typeof error === "object" && error !== null && "kind" in error && "message" in error) {
    return error as Failure;
  }
  return { kind: "other", message: error instanceof Error ? error.message : String(error), blocked: null };
}

/** For an option or a rubric's line, which needs one before it is first saved. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The source's poster, or its frame at a time. */
export function thumbnailUrl(source: SourceId, atNs?: number): string {
  return convertFileSrc(source, "thumbnail") + (atNs === undefined ? "" : `?${atNs}`);
}

export function setWindowTitle(title: string): Promise<void> {
  return getCurrentWindow().setTitle(title);
}

/** Returns the way to stop listening. */
export function onFileDrop(hover: (over: boolean) => void, drop: (paths: string[]) => void): () => void {
  const listening = getCurrentWebview().onDragDropEvent(({ payload }) => {
    if (payload.type === "enter") hover(payload.paths.length > 0);
    else if (payload.type !== "over") hover(false);
    if (payload.type === "drop" && payload.paths.length > 0) drop(payload.paths);
  });
  return () => void listening.then((stop) => stop());
}

/** Until it is stopped, the window's close button calls `ask` and closes nothing. Returns the way to stop. */
export function holdQuitting(ask: () => void): () => void {
  const listening = getCurrentWindow().onCloseRequested((request) => {
    request.preventDefault();
    ask();
  });
  return () => void listening.then((stop) => stop());
}

export function quit(): Promise<void> {
  return getCurrentWindow().destroy();
}
