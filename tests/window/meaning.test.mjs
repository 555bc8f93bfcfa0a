import { writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { desktop } from "./harness.mjs";

const ITEMS = `id,question,A,B,C,answer
1,What does the low hum do?,It builds dread,It dates the film,It tells us that it is morning,A
2,How are the two related?,mother and child,parent offspring,colleagues,A
`;

test("meaning is unchecked without the model, and checked as one types and as a job with it", async (t) => {
  const desk = await desktop(t, { width: 1280, height: 720 });
  const [project, sheet] = ["p.clipwright", "items.csv"].map((name) => join(desk.home, name));
  writeFileSync(sheet, ITEMS);
  desk.cli("new", project);
  desk.cli("import", project, sheet);
  const editFirstItem = async () => {
    await desk.launch(project);
    await desk.find("button", "Items");
    desk.press("ctrl+3");
    await desk.find("main", "low hum");
    desk.press("Return");
  };

  desk.env.HF_HUB_CACHE = join(desk.home, "no-models");
  await editFirstItem();
  await desk.find(".meaning-status", "Meaning not checked");
  await desk.find(".meaning-status button", "Get the model");
  await desk.kill();

  // The command line's test has it there too, where no other test finds it.
  desk.env.HF_HUB_CACHE = resolve(dirname(desk.program), "../tmp/meaning-hub");
  desk.cli("models", "get", "meaning");
  await editFirstItem();
  await desk.click(".option:nth-child(3) textarea");
  await desk.shows(":focus", "It tells us that it is morning");
  desk.press("ctrl+a");
  desk.type("It creates a sense of fear");
  await desk.find(".finding[data-rule=same-meaning]", "It creates a sense of fear");
  await desk.shows(".meaning-status", []);

  desk.press("ctrl+4");
  await desk.find(".meaning-not-checked", "Meaning not checked: 1 item.");
  await desk.click(".tab-bar button", "Checks");
  await desk.find(".rule-count", "1 not checked");
  await desk.click(".rule button", "Check meaning");
  await desk.shows(".meaning-not-checked", []);
  await desk.click(".rule-count button", "2 items");
  await desk.find(".side-row[aria-current=true]", "Same meaning");
});
