import type { ReactNode } from "react";
import {
  type Arrangement,
  backend,
  type EvidenceForm,
  EXPORT_FORMATS,
  type ExportFormat,
  type ExportOptions,
  type ItemSelection,
} from "../../backend";
import { Checkbox, NumberField, Select } from "../../components";
import { VARIANTS } from "../../item/evidence/variants";
import { itemQuery } from "../../state/place";
import { status, useProjectQuery } from "../../state/project";
import { count } from "../../text";

type Guide = (typeof EXPORT_FORMATS)[number];

export function guideOf(format: ExportFormat): Guide {
  return EXPORT_FORMATS.find((guide) => guide.format === format) ?? EXPORT_FORMATS[0];
}

function evidenceTitle(form: EvidenceForm): string {
  if (form === "original") return "The original files, narrator and all";
  return form === "none" ? "No media: the question alone" : VARIANTS[form].title;
}

type Props = { options: ExportOptions; onChange: (options: ExportOptions) => void; children: ReactNode };

export function ExportSettings({ options, onChange, children }: Props): ReactNode {
  const { format, selection, arrangement } = options;
  const guide = guideOf(format);
  const query = itemQuery.get();
  const shown = useProjectQuery(["any"], ["export scope", query], () => backend.itemPage(query, 0, 0)).data
    ?.total;

  const set = (change: Partial<ExportOptions>): void => onChange({ ...options, ...change });
  const select = (change: Partial<ItemSelection>): void => set({ selection: { ...selection, ...change } });
  const arrange = (change: Partial<Arrangement>): void => set({ arrangement: { ...arrangement, ...change } });
  const check = (checked: boolean, change: (checked: boolean) => void, text: string): ReactNode => (
    <Checkbox checked={checked} onChange={change}>
      {text}
    </Checkbox>
  );
  return (
    <div className="export-settings">
      <div className="export-format">
        <Select<ExportFormat>
          label="Format"
          options={EXPORT_FORMATS.map(({ format, title }) => [format, title] as const)}
          value={format}
          onChange={(format) => set({ format, evidence: null })}
        />
        <Select<EvidenceForm>
          label="Evidence"
          options={guide.evidence.map((form) => [form, evidenceTitle(form)] as const)}
          value={options.evidence ?? guide.evidence[0]}
          onChange={(evidence) => set({ evidence })}
        />
        <p className="soft">{guide.about}</p>
      </div>
      <fieldset>
        <legend className="label">Items</legend>
        {shown !== undefined &&
          shown !== status.get()?.items &&
          check(
            selection.matching !== null,
            (on) => select({ matching: on ? query : null }),
            `Only the ${count(shown, "item")} that the table shows`,
          )}
        {check(
          selection.accepted_only,
          (accepted_only) => select({ accepted_only }),
          "Only those accepted in review",
        )}
        {check(
          options.with_media_only,
          (with_media_only) => set({ with_media_only }),
          "Only those whose media is at hand",
        )}
        {check(
          selection.balanced,
          (balanced) => select({ balanced }),
          "Only a subset on which blind guessing is at chance",
        )}
        {check(
          selection.with_rejected,
          (with_rejected) => select({ with_rejected }),
          "Also those rejected in review",
        )}
        {guide.takes_drafts &&
          check(selection.with_drafts, (with_drafts) => select({ with_drafts }), "Also unfinished drafts")}
      </fieldset>
      <fieldset>
        <legend className="label">Options</legend>
        {check(
          arrangement.seed !== null,
          (on) => arrange(on ? { seed: 0 } : { seed: null, irrelevant_option: false }),
          "Shuffle imported items too",
        )}
        {arrangement.seed === null &&
          check(!arrangement.keep_order, (on) => arrange({ keep_order: !on }), "Shuffle items written here")}
        {arrangement.seed !== null && (
          <div className="export-seed">
            <NumberField
              label="Seed"
              least={0}
              value={arrangement.seed}
              onChange={(seed) => arrange({ seed: Math.min(seed, 2 ** 32 - 1) })}
            />
          </div>
        )}
        {check(arrangement.circular, (circular) => arrange({ circular }), "Every rotation (CircularEval)")}
        {check(
          arrangement.irrelevant_option,
          (irrelevant_option) => arrange({ irrelevant_option, seed: arrangement.seed ?? 0 }),
          "Add an irrelevant option (RefineShot)",
        )}
      </fieldset>
      <fieldset>
        <legend className="label">Left out unless ticked</legend>
        {check(options.with_notes, (with_notes) => set({ with_notes }), "Authors' notes and narration")}
        {check(options.with_captions, (with_captions) => set({ with_captions }), "Captions")}
        {check(options.with_names, (with_names) => set({ with_names }), "Reviewers' names")}
      </fieldset>
      {children}
    </div>
  );
}
