import type { ReactNode } from "react";
import { backend, type CategoryProgress, type ItemState } from "../../../backend";
import { Button, dialog, FormDialog, NumberField, useDialogState } from "../../../components";
import { STATES } from "../../../item/StateBadge";
import { Figure, showItems } from "./Figure";

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** Items by category and state, against their targets. */
export function Categories({ categories }: { categories: CategoryProgress[] }): ReactNode {
  const total = (among: CategoryProgress[], state: ItemState | null): number =>
    sum(among.flatMap(({ states }) => (state ? (states[state] ?? 0) : Object.values(states))));
  const others = (Object.keys(STATES) as ItemState[]).filter(
    (state) => state !== "ready" && total(categories, state) > 0,
  );
  const columns: (ItemState | null)[] = [null, ...others, "ready"];
  const titleOf = (state: ItemState | null): string => (state ? STATES[state].title : "All");
  const figures = (among: CategoryProgress[], category: string | null): ReactNode =>
    columns.map((state) => (
      <td key={state}>
        <Figure
          number={total(among, state)}
          label={[category, titleOf(state)].filter(Boolean).join(", ")}
          open={() => showItems({ category, state })}
        />
      </td>
    ));
  if (categories.length === 0) return null;
  return (
    <table className="figures" aria-label="Items by category">
      <thead>
        <tr>
          <th>Category</th>
          {columns.map((state) => (
            <th key={state}>{titleOf(state)}</th>
          ))}
          <th>Target</th>
        </tr>
      </thead>
      <tbody>
        {categories.map((category) => (
          <tr key={category.name}>
            <td dir="auto">{category.name || "No category"}</td>
            {figures([category], category.name)}
            <td className="overview-target">
              {category.target !== null && (
                <progress
                  aria-label="Ready, of the target"
                  max={category.target}
                  value={category.states.ready ?? 0}
                />
              )}
              <Button
                look="quiet"
                label="Set the target"
                onPress={() => dialog.set(<TargetDialog category={category} />)}
              >
                {category.target?.toLocaleString("en") ?? "Set…"}
              </Button>
            </td>
          </tr>
        ))}
      </tbody>
      {categories.length > 1 && (
        <tfoot>
          <tr>
            <td>All categories</td>
            {figures(categories, null)}
            <td>{sum(categories.map(({ target }) => target ?? 0)) || ""}</td>
          </tr>
        </tfoot>
      )}
    </table>
  );
}

function TargetDialog({ category: { name, target } }: { category: CategoryProgress }): ReactNode {
  const [items, setItems] = useDialogState(["target", name], target ?? 100);
  return (
    <FormDialog
      title={`The target for “${name || "No category"}”`}
      verb="Save"
      save={() => backend.setTarget(name, items)}
    >
      <NumberField
        label="Ready items, or 0 for no target"
        value={items}
        onChange={setItems}
        least={0}
        autoFocus
      />
    </FormDialog>
  );
}
