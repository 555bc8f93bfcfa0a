import { type ReactNode, useState } from "react";
import { backend } from "../backend";
import { Badge, Button, Dialog } from "../components";
import { useProjectQuery } from "../state/project";
import { when } from "../text";

const PAGE = 200;

export function History(): ReactNode {
  const [most, setMost] = useState(PAGE);
  const entries = useProjectQuery(["any"], ["log", most], () => backend.log(most), {
    keepPrevious: true,
  }).data;
  return (
    <Dialog title="History" wide>
      {entries?.length === 0 && <p className="soft">Every change to the project will be listed here.</p>}
      <ol className="history">
        {entries?.map(({ id, action, label, author, time_ms }) => (
          <li className="row" key={id}>
            {action !== "edit" && <Badge>{action === "undo" ? "Undid" : "Redid"}</Badge>}
            <span className="grow one-line">{label}</span>
            <span className="soft">{author}</span>
            <time className="faint">{when(time_ms)}</time>
          </li>
        ))}
      </ol>
      {entries?.length === most && <Button onPress={() => setMost(most + PAGE)}>Show earlier changes</Button>}
    </Dialog>
  );
}
