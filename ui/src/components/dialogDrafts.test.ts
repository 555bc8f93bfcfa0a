import { expect, test } from "vitest";
import { DialogDrafts } from "./dialogDrafts";

/** A dialog with one field, which is typed in and closed. */
function typedAndClosed(key: string, text: string): DialogDrafts {
  const drafts = new DialogDrafts();
  const close = drafts.show(key);
  drafts.set(key, text, "");
  expect(drafts.showsEarlierValues()).toBe(false);
  close();
  return drafts;
}

test("what was typed comes back for the same thing only, and is said to be from earlier", () => {
  const drafts = typedAndClosed("comment 1", "Too dark");
  const close = drafts.show("comment 2");
  expect([drafts.get("comment 2", ""), drafts.showsEarlierValues()]).toEqual(["", false]);
  close();
  drafts.show("comment 1");
  expect([drafts.get("comment 1", ""), drafts.showsEarlierValues()]).toEqual(["Too dark", true]);
});

test("submitting forgets the fields on screen and no others, even if it ends after the dialog has closed", () => {
  const drafts = typedAndClosed("comment", "Too dark");
  const close = drafts.show("packet");
  drafts.set("packet", "Ann", "");
  const forget = drafts.snapshot();
  close();
  expect(drafts.get("packet", "")).toBe("Ann");
  forget();
  expect([drafts.get("packet", ""), drafts.get("comment", "")]).toEqual(["", "Too dark"]);
});

test("a submission that ends late leaves alone what was typed since", () => {
  const drafts = typedAndClosed("packet", "Ann");
  drafts.show("packet");
  const forget = drafts.snapshot();
  drafts.set("packet", "Bo", "");
  forget();
  expect(drafts.get("packet", "")).toBe("Bo");
});

test("a field that was put back as it began follows the project again", () => {
  const drafts = new DialogDrafts();
  drafts.set("tiers", ["a", "b"], ["a"]);
  drafts.set("tiers", ["a"], ["a"]);
  expect(drafts.get("tiers", ["c"])).toEqual(["c"]);
});
