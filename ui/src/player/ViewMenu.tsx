import { Check, Eye } from "lucide-react";
import type { ReactNode } from "react";
import { Header, Menu, MenuItem, MenuSection, MenuTrigger, Popover } from "react-aria-components";
import { type Command, run } from "../commands";
import { Button, Keys } from "../components";
import { seeing, zooming } from "./commands";
import type { PlayerController } from "./controller";
import { ASPECTS } from "./overlays";
import { preferences } from "./state";
import { droppedLabels } from "./timecode";

type Props = { controller: PlayerController; falseColour: boolean };

export function ViewMenu(props: Props): ReactNode {
  return (
    <MenuTrigger>
      <Button icon={Eye} label="Guides, scopes and more" />
      <Popover className="popover view-menu" placement="top end" offset={4}>
        <Choices {...props} />
      </Popover>
    </MenuTrigger>
  );
}

/** Made anew each time that the menu opens, and any choice closes it. */
function Choices({ controller, falseColour }: Props): ReactNode {
  const { media, table, source, timeNs } = controller.getState();
  const isVideo = media?.kind === "video";
  const aspect = preferences.aspect.get();
  const item = (title: string, act: () => unknown, on?: boolean, command?: Command): ReactNode => (
    <MenuItem
      key={title}
      className="menu-item"
      textValue={title}
      aria-label={on ? `${title}, on` : undefined}
      onAction={act}
    >
      <Check className={on ? "" : "unchecked"} />
      <span className="grow">{title}</span>
      {command && <Keys command={command} />}
    </MenuItem>
  );
  const does = (command: Command, on?: boolean): ReactNode =>
    item(command.title, () => run(command), on, command);
  return (
    <Menu>
      <MenuSection className="menu-section">
        {does(seeing.thirds, preferences.thirds.get())}
        {does(seeing.centre, preferences.centre.get())}
        {does(seeing.histogram, preferences.histogram.get())}
        {does(seeing.falseColour, falseColour)}
        {isVideo && does(seeing.subtitles, preferences.subtitles.get())}
        {isVideo && droppedLabels(table) > 0 && does(seeing.dropFrame, preferences.dropFrame.get())}
      </MenuSection>
      <MenuSection className="menu-section aspects">
        <Header className="label">Aspect ratio guide</Header>
        {ASPECTS.map(([ratio, name]) =>
          item(name, () => preferences.aspect.set(ratio === aspect ? 0 : ratio), ratio === aspect),
        )}
      </MenuSection>
      {media !== null && media.streams.length > 1 && (
        <MenuSection className="menu-section">
          {media.streams.map(({ number, width, height }) =>
            item(
              `Stream ${number}, ${width}×${height}`,
              () => controller.open(source, { stream: number, atNs: timeNs }),
              number === media.stream,
            ),
          )}
        </MenuSection>
      )}
      <MenuSection className="menu-section">
        {does(zooming.zoom)}
        {isVideo && does(seeing.modelView)}
        {does(seeing.copyFrame)}
        {does(seeing.saveFrame)}
        {does(seeing.saveSpan)}
      </MenuSection>
    </Menu>
  );
}
