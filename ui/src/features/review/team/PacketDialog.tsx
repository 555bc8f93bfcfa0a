import { type ReactNode, useState } from "react";
import { backend, chooseFolder, type PacketMedia, type QueueScope } from "../../../backend";
import { Button, closeDialog, Dialog, Select, SuggestField } from "../../../components";
import { useFacets } from "../../../item/queries";
import { withProgress } from "../../../state/jobs";
import { notify, notifyFailure } from "../../../state/notices";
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
  const [name, setName] = useState("");
  const [scope, setScope] = useState<QueueScope | null>(null);
  const [category, setCategory] = useState<string | null>(null);
  const [media, setMedia] = useState<PacketMedia>("evidence");
  const { categories } = useFacets();
  const make = async (): Promise<void> => {
    const [folder] = await chooseFolder("Choose where the packet goes");
    if (folder === undefined) return;
    closeDialog();
    const made = await withProgress("Packing", () =>
      backend.makePacket({ name, scope, category, media }, folder),
    );
    if (made) notify(made.summary, made.warnings);
  };
  const actions = (
    <Button look="primary" isDisabled={name.trim() === ""} onPress={() => make().catch(notifyFailure)}>
      Make the packet…
    </Button>
  );
  return (
    <Dialog title="Hand out a work packet" actions={actions}>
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
    </Dialog>
  );
}
