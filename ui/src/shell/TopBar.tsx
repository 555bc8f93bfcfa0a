import { ChevronDown, Command as CommandIcon, History, Keyboard, Redo2, SunMoon, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Header, Menu, MenuItem, MenuSection, MenuTrigger, Popover } from "react-aria-components";
import logo from "../../../src-tauri/icons/icon.svg";
import type { Status } from "../backend";
import type { Command } from "../commands";
import { exchangeCommands } from "../commands/exchange";
import { projectCommands as project, windowCommands } from "../commands/project";
import { Button, CommandSection } from "../components";
import { teamCommands } from "../features/review/commands";
import { evidenceCommands } from "../item/evidence";
import { place } from "../state/place";
import { status } from "../state/project";
import { useStore } from "../state/store";
import { fileStem } from "../text";
import { openProject } from "./projects";
import { useRecentProjects } from "./Welcome";
import { workspaces } from "./workspaces";

const RECENT_IN_MENU = 5;

export function TopBar(): ReactNode {
  const open = useStore(status);
  const { workspace } = useStore(place);
  if (open === null) return null;
  return (
    <header className="top-bar">
      <div className="row">
        <MenuTrigger>
          <Button look="quiet" className="project-name" aria-label={`Project menu: ${open.name}`}>
            <img src={logo} alt="" width={18} height={18} />
            <span className="one-line">{open.name}</span>
            <ChevronDown />
          </Button>
          <Popover className="popover" placement="bottom start" offset={4}>
            <ProjectMenu open={open} />
          </Popover>
        </MenuTrigger>
        {open.untitled && (
          <Button look="quiet" command={project.saveAs}>
            Name it…
          </Button>
        )}
      </div>
      <nav className="row" aria-label="Workspaces">
        {open.packet === "rate" && <span className="soft">A packet to rate</span>}
        {(open.packet === "rate" ? [] : workspaces).map(({ name, title, icon }) => (
          <Button
            key={name}
            look="quiet"
            className="workspace-tab"
            icon={icon}
            command={windowCommands[name]}
            aria-current={name === workspace ? "page" : undefined}
          >
            {title}
          </Button>
        ))}
      </nav>
      <div className="row top-bar-tools">
        <Button
          icon={Undo2}
          command={project.undo}
          label={open.undo ? `Undo: ${open.undo}` : "Undo"}
          isDisabled={!open.undo}
        />
        <Button
          icon={Redo2}
          command={project.redo}
          label={open.redo ? `Redo: ${open.redo}` : "Redo"}
          isDisabled={!open.redo}
        />
        <Button icon={History} command={project.history} />
        <span className="divider" />
        <Button icon={CommandIcon} command={windowCommands.palette} />
        <Button icon={Keyboard} command={windowCommands.keySheet} />
        <Button icon={SunMoon} command={windowCommands.theme} />
      </div>
    </header>
  );
}

function ProjectMenu({ open }: { open: Status }): ReactNode {
  const recent = useRecentProjects().filter((path) => path !== open.path);
  const section = (...commands: Command[]): ReactNode => <CommandSection commands={commands} />;
  return (
    <Menu>
      {section(project.create, project.open, project.tour, project.demo)}
      {recent.length > 0 && (
        <MenuSection className="menu-section">
          <Header className="label">Recent</Header>
          {recent.slice(0, RECENT_IN_MENU).map((path) => (
            <MenuItem key={path} className="menu-item" onAction={() => openProject({ existing: path })}>
              {fileStem(path)}
            </MenuItem>
          ))}
        </MenuSection>
      )}
      {open.packet !== "rate" &&
        section(
          project.importBenchmark,
          exchangeCommands.importFolder,
          project.exportBenchmark,
          evidenceCommands.export,
          exchangeCommands.releases,
        )}
      {open.packet !== "rate" && section(teamCommands.handOut, teamCommands.merge)}
      {section(windowCommands.models)}
      {section(
        ...(open.untitled ? [project.saveAs] : []),
        project.saveCopy,
        project.saveWithoutHistory,
        project.backups,
        project.check,
        windowCommands.log,
        project.rename,
        project.close,
      )}
    </Menu>
  );
}
