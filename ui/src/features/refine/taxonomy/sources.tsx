/** Where a taxonomy comes from, and where it goes. */

import type { ReactNode } from "react";
import {
  backend,
  type CategoryNode,
  chooseDestination,
  chooseFile,
  type Preset,
  type TaxonomyFormat,
  type TaxonomyImported,
} from "../../../backend";
import { Button, closeDialog, Dialog } from "../../../components";
import { notify } from "../../../state/notices";
import { useProjectQuery, write } from "../../../state/project";
import { refineCommands } from "../commands";
import { TAXONOMY_READS, tab } from "../view";

const PRESETS: Record<Preset, { title: string; about: string }> = {
  cinematography: {
    title: "Cinematography",
    about:
      "ShotBench's eight categories: size, framing, angle, lens, light, composition and movement, with what excludes what, and how to ask about each.",
  },
  musebench: {
    title: "MuseBench",
    about: "Four arts and their eleven sub-domains, for questions about intent.",
  },
  worldsense: {
    title: "WorldSense",
    about: "Twenty-six tasks that take sound and picture, and eight domains of video.",
  },
};

export function useTaxonomy(): CategoryNode[] | undefined {
  return useProjectQuery(TAXONOMY_READS, ["taxonomy"], backend.taxonomyTree).data;
}

async function announce(work: () => Promise<TaxonomyImported>): Promise<boolean> {
  const done = await write(work);
  if (done) notify(done.summary, done.warnings);
  return done !== undefined;
}

export async function chooseTaxonomy(): Promise<void> {
  const path = await chooseFile("Import a taxonomy", {
    name: "Taxonomies",
    extensions: ["json", "csv", "tsv"],
  });
  if (path) await announce(() => backend.importTaxonomy(path));
}

export async function proposeTaxonomy(): Promise<void> {
  if (await announce(backend.proposeTaxonomy)) tab.set("taxonomy");
}

export async function exportTaxonomy(format: TaxonomyFormat): Promise<void> {
  const to = await chooseDestination(
    "Export the taxonomy",
    format === "json" ? "category" : "taxonomy",
    format,
  );
  if (to) await announce(() => backend.exportTaxonomy(to.path, format, to.mayReplace));
}

export function TaxonomySources(): ReactNode {
  return (
    <>
      <Button look="primary" command={refineCommands.importTaxonomy}>
        Import a taxonomy…
      </Button>
      <Button command={refineCommands.addPreset}>Add a preset…</Button>
      <Button command={refineCommands.propose}>Propose from the items</Button>
    </>
  );
}

export function PresetDialog(): ReactNode {
  const add = (preset: Preset): void => {
    closeDialog();
    void announce(() => backend.addPreset(preset));
  };
  return (
    <Dialog title="Add a preset taxonomy">
      {Object.entries(PRESETS).map(([name, { title, about }], at) => (
        <div className="row" key={name}>
          <p className="grow">
            <strong>{title}</strong> <span className="soft">{about}</span>
          </p>
          <Button aria-label={`Add ${title}`} autoFocus={at === 0} onPress={() => add(name as Preset)}>
            Add
          </Button>
        </div>
      ))}
    </Dialog>
  );
}
