import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { FrameFormat } from "../backend";
import type { FrameFeed } from "./frameFeed";
import type { Picture } from "./screen";
import { Stepper } from "./stepper";

const DECODING_MS = 500;

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("window", globalThis);
  vi.stubGlobal("ImageData", class {});
  vi.stubGlobal(
    "ImageBitmap",
    class {
      close(): void {}
    },
  );
});
afterEach(() => void vi.useRealTimers().unstubAllGlobals());

/** A stepper whose decoder is slow to arrive, and what it has shown. */
function watching(hasProxy: boolean): { stepper: Stepper; shown: string[] } {
  const shown: string[] = [];
  let isDecoded = false;
  const decoded = new Promise((resolve) => setTimeout(resolve, DECODING_MS)).then(() => (isDecoded = true));
  const jpeg = (frame: number): Picture => ({ frame, damaged: false, image: new ImageBitmap() });
  const feed = {
    lookAt: () => {},
    preview: async (frame: number) => jpeg(frame - 1),
    fetch: async (frame: number, format: FrameFormat): Promise<Picture> => {
      if (hasProxy && format === "jpeg" && !isDecoded)
        return { ...jpeg(frame), draft: { width: 16, height: 9 } };
      await decoded;
      return format === "jpeg" ? jpeg(frame) : { frame, damaged: false, image: new ImageData(16, 9) };
    },
  };
  const stepper = new Stepper(feed as unknown as FrameFeed, {
    frameCount: () => 1000,
    show: ({ frame, draft, image }, rough) =>
      shown.push(
        `${frame} ${rough ? "thumbnail" : draft ? "draft" : image instanceof ImageData ? "lossless" : "jpeg"}`,
      ),
    fail: (error) => shown.push(String(error)),
  });
  return { stepper, shown };
}

test("a jump shows drafts until the decoder arrives, and none after", async () => {
  const { stepper, shown } = watching(true);
  stepper.go(700);
  await vi.advanceTimersByTimeAsync(100);
  stepper.go(701);
  expect(shown).toEqual(["700 draft", "701 draft"]);
  await vi.advanceTimersByTimeAsync(DECODING_MS);
  stepper.go(702);
  expect(shown.slice(2)).toEqual(["701 lossless", "702 jpeg"]);
});

test.each([
  [true, "700 draft"],
  [false, "699 thumbnail"],
])("a drag shows a thumbnail only where the proxy is lacking (proxy: %s)", async (hasProxy, expected) => {
  const { stepper, shown } = watching(hasProxy);
  stepper.go(700, true);
  await vi.advanceTimersByTimeAsync(100);
  expect(shown).toEqual([expected]);
});
