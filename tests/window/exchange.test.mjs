import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, until } from "./harness.mjs";

const QUIZ =
  "Frage;A;B;C;answer;id;video\nWarum?;Hart;Weich;007;1;1;eins\nWie?;x;y;z;9;2;eins\nWer?;x;y;z;2;3;zwei\n";

test("a spreadsheet is explained, imported, exported, updated and compared", async (t) => {
  const d = await desktop(t, { width: 1280, height: 720 });
  const [project, quiz, out] = ["p.clipwright", "quiz.csv", "kit"].map((name) => join(d.home, name));
  const keys = () => d.cli("items", project).map(({ options }) => options.find(({ key }) => key).text);
  const importQuiz = async (text) => {
    writeFileSync(quiz, text);
    d.press("ctrl+i");
    await d.chooseFile("Import a benchmark", quiz);
  };
  mkdirSync(join(d.home, "footage/2019"), { recursive: true });
  writeFileSync(join(d.home, "footage/2019/eins.mp4"), "never probed");
  d.cli("new", project);
  await d.launch(project);

  await importQuiz(QUIZ);
  await d.find(".exchange-question", "no column “question”");
  await d.click(".sample th:nth-child(3) button");
  await d.click(".menu-item", "Question");
  await d.find(".exchange-question", "from 0 or from 1");
  await d.click(".segmented button", "Count from 1");
  await d.shows(".sample-key", ["Hart", "y"]);
  await d.find(".remarks li", "Line 3: the answer “9”");
  await d.click("[data-testid=import-media] button");
  await d.chooseFile("Choose the folder with the media", join(d.home, "footage/"));
  await d.find("[data-testid=import-media]", "Found 1 of 2 media files");
  await d.click(".dialog .primary:not([data-disabled])", "Import the other 2 rows");
  await until(() => keys().join() === "Hart,y");

  d.press("ctrl+e");
  await d.click(".export-format button", "JSON Lines");
  await d.click(".menu-item", "VLMEvalKit");
  await d.find("[data-code=would-be-garbled]", "such as “007”");
  await d.click(".export-ways .checkbox", "as they are");
  await d.click(".export-format button", "Frames");
  await d.click(".menu-item", "No media");
  await d.click(".checkbox", "CircularEval");
  await d.shows(".export-count", "2 items, as 6 questions");
  await d.click(".dialog .primary");
  await d.chooseFile("Export the benchmark", out);
  await d.find(".notice", "Exported 2 items to kit, as “Release 1”");
  assert.match(
    readFileSync(
      join(
        out,
        readdirSync(out).find((name) => name.endsWith("_circular.tsv")),
      ),
      "utf8",
    ),
    /^1000001\tWarum\?\tWeich\t007\tHart\tC\t/m,
  );

  await importQuiz("id,question,A,B,C,answer\n1,Warum?,Hart,Weich,Keins,B\n");
  await d.find(".dialog .primary[data-disabled]");
  await d.click(".segmented button", "Update them");
  await d.click(".dialog .primary:not([data-disabled])");
  await until(() => keys().join() === "Weich,y");
  d.press("ctrl+e");
  await d.find("[data-code=media-missing]");
  await d.click(".export-ways .checkbox", "as they are");
  await d.click(".dialog button:not([data-disabled])", "Freeze only");
  await d.find(".notice", "Froze “Release 2”");
  await d.click("button", "Releases");
  await d.shows(".release-diff .badge", ["Answer", "Options"]);
  await d.shows(".release-diff .after [data-differs] .shown-text", "Keins");

  d.press("Escape");
  await until(async () => (await d.texts(".dialog")).length === 0);
  d.press("ctrl+z");
  await until(() => keys().join() === "Hart,y");
});

test("the dialog asks about answers that could be letters or texts, or have no name", async (t) => {
  const d = await desktop(t, { width: 1280, height: 720 });
  const [project, quiz] = ["p.clipwright", "quiz.jsonl"].map((name) => join(d.home, name));
  const row = { question: "Which letter is first?", options: ["C", "A", "T"], Lösung: "C", video: "a.mp4" };
  writeFileSync(quiz, JSON.stringify(row));
  d.cli("new", project);
  await d.launch(project);

  d.press("ctrl+i");
  await d.chooseFile("Import a benchmark", quiz);
  await d.find(".exchange-question", "“Lösung” looks like one");
  await d.click(".dialog .checkbox", "has no answers");
  await d.find(".sample td", "None: a draft");
  await d.click(".dialog button", "Take “Lösung” as the answer");
  await d.find(".exchange-question", "letter or another option's text");
  await d.click(".segmented button", "Are an option's text");
  await d.shows(".sample-key", ["C"]);
  await d.click(".dialog .primary:not([data-disabled])");
  await until(() => d.cli("items", project)[0]?.options[0].key);
});
