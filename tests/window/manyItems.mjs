// A large benchmark: ShotBench's items, repeated under new ids.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { data } from "./harness.mjs";

const ITEMS_A_SOURCE = 10;

export function writeItems(desk, size) {
  const [seed, file] = ["seed.clipwright", `${size}.jsonl`].map((name) => join(desk.home, name));
  rmSync(seed, { force: true });
  desk.cli("new", seed);
  desk.cli("import", seed, data("shotbench/original.tsv"));
  const originals = desk.cli("items", seed);
  const lines = Array.from({ length: size }, (_, id) => {
    const { stem, options, category } = originals[id % originals.length];
    return JSON.stringify({
      id: String(id),
      question: `Take ${id}. ${stem}`,
      options: options.map(({ text }) => text),
      answer: options.flatMap(({ key }, at) => (key ? ["ABCDEFGH"[at]] : [])),
      category,
      media: `clips/${Math.floor(id / ITEMS_A_SOURCE)}.mp4`,
    });
  });
  writeFileSync(file, lines.join("\n"));
  return file;
}
