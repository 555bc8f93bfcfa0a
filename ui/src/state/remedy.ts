/** Where a problem is mended. The workspace that has such a place listens here, so nobody needs to import it. */

import type { Remedy } from "../backend";
import { Store } from "./store";

const wanted = new Store<{ remedy: Remedy; code: string } | null>(null);

export function askFor(remedy: Remedy, code: string): void {
  wanted.set({ remedy, code });
}

export function whenAskedFor(remedy: Remedy, show: (code: string) => void): void {
  wanted.subscribe(() => {
    const asked = wanted.get();
    if (asked?.remedy === remedy) show(asked.code);
  });
}
