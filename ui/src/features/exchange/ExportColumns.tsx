import type { ReactNode } from "react";
import type { ExportOptions, ExportPreview } from "../../backend";
import { Checkbox } from "../../components";

type Props = {
  preview: ExportPreview | undefined;
  options: ExportOptions;
  onChange: (options: ExportOptions) => void;
};

/** Every column that will go. Those that came with an import show nowhere else, and can be kept at home. */
export function ExportColumns({ preview, options, onChange }: Props): ReactNode {
  if (!preview?.items) return null;
  const without = options.without_columns;
  const goes = (name: string): boolean =>
    preview.columns.includes(name) || preview.columns.includes(`${name} (imported)`);
  const imported = preview.imported_columns.filter((name) => goes(name) || without.includes(name));
  const keep = (name: string, isKept: boolean): void =>
    onChange({
      ...options,
      without_columns: isKept ? without.filter((other) => other !== name) : [...without, name],
    });
  return (
    <fieldset className="export-columns">
      <legend className="label">Columns that will go</legend>
      <p className="small soft selectable">
        {preview.columns.filter((name) => !imported.includes(name)).join(", ")}
      </p>
      <div className="export-imported">
        {imported.map((name) => (
          <Checkbox key={name} checked={!without.includes(name)} onChange={(isKept) => keep(name, isKept)}>
            <bdi>{name}</bdi>
          </Checkbox>
        ))}
      </div>
    </fieldset>
  );
}
