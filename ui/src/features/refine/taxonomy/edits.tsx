/** The dialogs that change the taxonomy. Each shows what would follow before anything is written. */

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import {
  asFailure,
  backend,
  type CategoryNode,
  type EditPreview,
  type SubclassNode,
  type TaxonomyEdit,
} from "../../../backend";
import { UNDO_KEYS } from "../../../commands/chords";
import { closeDialog, dialog, FormDialog, Select, TextField, useDialogState } from "../../../components";
import { notify } from "../../../state/notices";
import { write } from "../../../state/project";
import { count } from "../../../text";
import { Examples } from "../Examples";
import { flatten, type Node, nameOf, selected, termsOf } from "./selection";

export function change(edit: TaxonomyEdit): Promise<string | undefined> {
  return write(() => backend.editTaxonomy(edit));
}

export function addCategory(): void {
  dialog.set(
    <EditDialog
      title="Add a category"
      verb="Add"
      label="Name"
      edit={(name) => ({ kind: "add-category", name })}
    />,
  );
}

export function addSubclass({ category }: CategoryNode): void {
  const edit = (name: string): TaxonomyEdit => ({ kind: "add-subclass", category: category.id, name });
  dialog.set(<EditDialog title={`Add a subclass to ${category.name}`} verb="Add" label="Name" edit={edit} />);
}

export function addTerm({ subclass }: SubclassNode): void {
  const edit = (name: string): TaxonomyEdit => ({ kind: "add-term", subclass: subclass.id, name });
  dialog.set(<EditDialog title={`Add a term to ${subclass.name}`} verb="Add" label="Name" edit={edit} />);
}

export function rename(node: Node): void {
  const { id, term, subclass } = node;
  const edit = (name: string): TaxonomyEdit =>
    term
      ? { kind: "rename-term", term: id, name }
      : subclass
        ? { kind: "rename-subclass", subclass: id, name }
        : { kind: "rename-category", category: id, name };
  dialog.set(
    <EditDialog
      title={`Rename “${nameOf(node)}”`}
      verb="Rename"
      label="New name"
      initial={nameOf(node)}
      edit={edit}
    />,
  );
}

export function move(node: Node): void {
  const choices = node.category.subclasses
    .filter((other) => other !== node.subclass)
    .map(({ subclass }) => [subclass.id, subclass.name] as const);
  const edit = (to: string): TaxonomyEdit => ({ kind: "move-term", term: node.id, to });
  dialog.set(
    <EditDialog
      title={`Move “${nameOf(node)}”`}
      verb="Move"
      label="To the subclass"
      initial={choices[0]?.[0]}
      choices={choices}
      edit={edit}
    />,
  );
}

export function merge(node: Node): void {
  const choices = termsOf(node.category)
    .filter((other) => other !== node.term)
    .map(({ term }) => [term.id, term.name] as const);
  const edit = (into: string): TaxonomyEdit => ({ kind: "merge-term", term: node.id, into });
  dialog.set(
    <EditDialog
      title={`Merge “${nameOf(node)}”`}
      verb="Merge"
      label="Into the term"
      choices={choices}
      edit={edit}
    />,
  );
}

export function remove(node: Node): void {
  const { id, term, subclass } = node;
  const edit: TaxonomyEdit = term
    ? { kind: "remove-term", term: id }
    : subclass
      ? { kind: "remove-subclass", subclass: id }
      : { kind: "remove-category", category: id };
  dialog.set(<EditDialog title={`Remove “${nameOf(node)}”`} verb="Remove" initial={id} edit={() => edit} />);
}

type Props = {
  title: string;
  verb: string;
  /** Of the one thing that the dialog asks for, if any: a name, or one of `choices`. */
  label?: string;
  choices?: (readonly [id: string, name: string])[];
  initial?: string;
  edit: (value: string) => TaxonomyEdit;
};

function EditDialog({ title, verb, label, choices, initial = "", edit }: Props): ReactNode {
  const [value, setValue] = useDialogState(["taxonomy", edit("")], initial);
  const wanted = edit(value);
  const adds = wanted.kind.startsWith("add");
  const blank = value.trim() === "";
  // Not useProjectQuery: a refusal belongs beside the field, not in a notice.
  const { data: preview, error } = useQuery({
    queryKey: ["taxonomy edit", wanted],
    queryFn: () => backend.previewTaxonomyEdit(wanted),
    enabled: !blank,
    gcTime: 0,
    placeholderData: (previous) => previous,
  });

  const apply = async (): Promise<boolean> => {
    closeDialog();
    const before = adds ? new Set(flatten(await backend.taxonomyTree()).map(({ id }) => id)) : undefined;
    const done = await change(wanted);
    if (done === undefined) return false;
    if (before)
      selected.set(flatten(await backend.taxonomyTree()).find(({ id }) => !before.has(id))?.id ?? null);
    else notify(`${done}: done. ${UNDO_KEYS} takes it back.`);
    if (wanted.kind === "merge-term") selected.set(wanted.into);
    return true;
  };
  return (
    <FormDialog
      title={title}
      verb={verb}
      wide={!adds && label !== undefined}
      focus={label === undefined || choices !== undefined ? "verb" : undefined}
      isReady={!blank && error === null}
      submit={apply}
    >
      {label !== undefined && (
        <div className="edit-form">
          {choices ? (
            <Select label={label} options={choices} value={value} onChange={setValue} />
          ) : (
            <TextField
              label={label}
              value={value}
              onChange={setValue}
              autoFocus
              onFocus={(event) => event.target.select()}
            />
          )}
        </div>
      )}
      {error ? (
        <p role="alert">{asFailure(error).message}</p>
      ) : (
        preview && !adds && !blank && <Consequences preview={preview} />
      )}
    </FormDialog>
  );
}

function Consequences({
  preview: { changed, become_drafts, orphaned, examples },
}: {
  preview: EditPreview;
}): ReactNode {
  return (
    <>
      <p data-testid="consequences">
        {changed === 0 ? "No item changes." : `${count(changed, "item follows", "items follow")}.`}
        {become_drafts > 0 &&
          ` ${count(become_drafts, "is", "are")} left with too few options, and will be kept as drafts.`}
        {orphaned > 0 && ` ${count(orphaned, "item names", "items name")} what will no longer be a term.`}
      </p>
      <Examples examples={examples} />
    </>
  );
}
