import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import { backend, chooseDestination, type FigureSpec } from "../../../backend";
import { Button } from "../../../components";
import { notify, notifyFailure } from "../../../state/notices";
import { fileName } from "../../../text";
import { scoring } from "../view";

const TABLE_FILES = [
  ["csv", "CSV"],
  ["md", "Markdown"],
  ["tex", "LaTeX"],
] as const;
const PLOT_FILES = [
  ["svg", "SVG"],
  ["png", "PNG"],
  ["csv", "Its numbers, as CSV"],
] as const;

type Props = { spec: FigureSpec; title: string; isPlot: boolean };

export function SaveMenu({ spec, title, isPlot }: Props): ReactNode {
  const save = async (extension: string): Promise<void> => {
    const to = await chooseDestination(
      "Save the figure",
      title.replace(/[^\p{L}\p{N}.-]+/gu, " "),
      extension,
    );
    if (!to) return;
    await backend.saveFigure(scoring.get(), spec, to.path, to.mayReplace);
    notify(`Saved ${fileName(to.path)}.`);
  };
  return (
    <MenuTrigger>
      <Button icon={Download} label={`Save “${title}” as…`} />
      <Popover className="popover" placement="bottom start" offset={4}>
        <Menu onAction={(extension) => save(String(extension)).catch(notifyFailure)}>
          {(isPlot ? PLOT_FILES : TABLE_FILES).map(([extension, name]) => (
            <MenuItem key={extension} id={extension} className="menu-item">
              {name}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
