import { FilePlus2, FolderOpen, Footprints, Play } from "lucide-react";
import type { ReactNode } from "react";
import logo from "../../../src-tauri/icons/icon.svg";
import { backend } from "../backend";
import { projectCommands } from "../commands/project";
import { Button } from "../components";
import { useProjectQuery } from "../state/project";
import { fileStem } from "../text";
import { openProject } from "./projects";

export function useRecentProjects(): string[] {
  return useProjectQuery(["disk"], ["recent projects"], backend.recentProjects).data ?? [];
}

export function Welcome(): ReactNode {
  const recent = useRecentProjects();
  return (
    <main className="welcome">
      <img src={logo} alt="" width={64} height={64} />
      <h1>Clipwright</h1>
      <p className="soft">Build multiple-choice benchmarks about video, frame by frame.</p>
      <div className="row">
        <Button look="primary" icon={Footprints} command={projectCommands.tour}>
          Take the tour
        </Button>
        <Button icon={Play} command={projectCommands.demo}>
          Try the demo
        </Button>
        <Button icon={FilePlus2} command={projectCommands.create}>
          New project
        </Button>
        <Button icon={FolderOpen} command={projectCommands.open}>
          Open a project
        </Button>
      </div>
      <p className="faint">Or drop a video here to start at once.</p>
      {recent.length > 0 && (
        <section className="recent" aria-label="Recent projects">
          <h2 className="label">Recent projects</h2>
          {recent.map((path) => (
            <Button key={path} look="quiet" onPress={() => openProject({ existing: path })}>
              <span className="recent-name one-line">{fileStem(path)}</span>
              <span className="faint small grow one-line">{path}</span>
            </Button>
          ))}
        </section>
      )}
    </main>
  );
}
