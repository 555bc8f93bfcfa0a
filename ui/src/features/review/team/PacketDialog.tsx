import type { ReactNode } from "react";
import {
  asFailure,
  backend,
  chooseFolder,
  type PacketMedia,
  type PacketPurpose,
  type PacketRequest,
  type QueueScope,
} from "../../../backend";
import {
  closeDialog,
  FormDialog,
  Segmented,
  Select,
  SuggestField,
  useDialogState,
} from "../../../components";
import { showWhatStopped } from "../../../item/BlockedItems";
import { useFacets } from "../../../item/queries";
import { runJob } from "../../../state/jobs";
import { notify } from "../../../state/notices";
import { useReviewQuery } from "../queries";

const PURPOSES = [
  ["rate", "To rate, blind"],
  ["edit", "To edit"],
] as const;

const ITEMS: [QueueScope | null, string][] = [
  [null, "Theirs"],
  ["assigned", "Those assigned to them"],
  ["in-review", "All that are in review"],
  ["all", "All items"],
];

const MEDIA: [PacketMedia, string][] = [
  ["evidence", "Each item's clip"],
  ["full", "Whole sources"],
  ["none", "None: they have it"],
];

export function PacketDialog(): ReactNode {
  const [purpose, setPurpose] = useDialogState<PacketPurpose>(["packet", "purpose"], "rate");
  const [name, setName] = useDialogState(["packet", "name"], "");
  const [scope, setScope] = useDialogState<QueueScope | null>(["packet", "scope"], null);
  const [category, setCategory] = useDialogState<string | null>(["packet", "category"], null);
  const [media, setMedia] = useDialogState<PacketMedia | null>(["packet", "media"], null);
  const people = useReviewQuery(["people"], backend.people) ?? [];
  const request = { name, purpose, scope, category, media };
  const { categories } = useFacets();
  const make = async (): Promise<boolean> => {
    const [folder] = await chooseFolder("Choose where the packet goes");
    if (folder === undefined) return false;
    closeDialog();
    const made = await runJob(`Making the packet for ${name}`, (job) =>
      backend.makePacket(job, request, folder),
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
      wide
    >
      <div className="row review-controls">
        <SuggestField
          label="For"
          value={name}
          onChange={setName}
          suggestions={people.map((one) => one.name)}
        />
        <Segmented
          label="What for"
          options={PURPOSES}
          chosen={[purpose]}
          onChange={([one]) => one && setPurpose(one)}
        />
      </div>
      <div className="row review-controls">
        <Select label="Items" options={ITEMS} value={scope} onChange={setScope} />
        <Select<string | null>
          label="Category"
          options={[[null, "All categories"], ...categories.map(([own]) => [own, own] as const)]}
          value={category}
          onChange={setCategory}
        />
        <Select
          label="Media"
          options={MEDIA}
          value={media ?? (purpose === "rate" ? "evidence" : "full")}
          onChange={setMedia}
        />
      </div>
      <div className="packet-contents">
        {name.trim() === "" ? (
          <p className="soft">
            A packet is a folder for one person. They send its project file back, for you to merge.
          </p>
        ) : (
          <Contents request={request} />
        )}
      </div>
    </FormDialog>
  );
}

function Contents({ request }: { request: PacketRequest }): ReactNode {
  // A name that is half typed may have no items, so a failure shows in place and not as a notice.
  const preview = useReviewQuery(
    ["packet", request],
    () => backend.previewPacket(request).catch(asFailure),
    true,
  );
  if (preview === undefined) return null;
  if ("message" in preview) return <p className="soft">{preview.message}</p>;
  const lists = [
    ["What goes", preview.goes],
    ["What stays here", preview.stays],
  ] as const;
  return lists.map(([title, lines]) => (
    <section key={title} className="review-card">
      <h3>{title}</h3>
      <ul>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </section>
  ));
}
