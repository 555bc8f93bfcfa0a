import type { ReactNode } from "react";
import { backend, chooseFolder, type PacketMedia, type QueueScope } from "../../../backend";
import { closeDialog, FormDialog, Select, SuggestField, useDialogState } from "../../../components";
import { showWhatStopped } from "../../../item/BlockedItems";
import { useFacets } from "../../../item/queries";
import { runJob } from "../../../state/jobs";
import { notify } from "../../../state/notices";
import { useRounds } from "../Rounds";

const ITEMS: [QueueScope | null, string][] = [
  [null, "Theirs, or else those in review"],
  ["assigned", "Those assigned to them"],
  ["in-review", "All that are in review"],
  ["all", "All finished items"],
];

const MEDIA: [PacketMedia, string][] = [
  ["evidence", "The evidence, for rating"],
  ["full", "Whole sources, for editing"],
  ["none", "None: they have it"],
];

export function PacketDialog(): ReactNode {
  const [name, setName] = useDialogState(["packet", "name"], "");
  const [scope, setScope] = useDialogState<QueueScope | null>(["packet", "scope"], null);
  const [category, setCategory] = useDialogState<string | null>(["packet", "category"], null);
  const [media, setMedia] = useDialogState<PacketMedia>(["packet", "media"], "evidence");
  const { categories } = useFacets();
  const make = async (): Promise<boolean> => {
    const [folder] = await chooseFolder("Choose where the packet goes");
    if (folder === undefined) return false;
    closeDialog();
    const made = await runJob(`Making the packet for ${name}`, (job) =>
      backend.makePacket(job, { name, scope, category, media }, folder),
    ).catch(showWhatStopped);
    if (!made) return false;
    notify(made.summary, made.warnings);
    return true;
  };
  return (
    <FormDialog
      title="Hand out a work packet"
      verb="Make the packet…"
      isReady={name.trim() !== ""}
      submit={make}
    >
      <p className="soft">
        A folder with one person's items and nobody else's ratings. They work in its project file and send
        that back, for you to merge.
      </p>
      <SuggestField label="For" value={name} onChange={setName} suggestions={useRounds()?.raters ?? []} />
      <Select label="Items" options={ITEMS} value={scope} onChange={setScope} />
      <Select<string | null>
        label="Category"
        options={[[null, "All categories"], ...categories.map(([own]) => [own, own] as const)]}
        value={category}
        onChange={setCategory}
      />
      <Select label="Media" options={MEDIA} value={media} onChange={setMedia} />
    </FormDialog>
  );
}
