import "./source.css";

import type { ReactNode } from "react";
import { backend, chooseFolder } from "../backend";
import { Button, closeDialog, Dialog } from "../components";
import { notifyFailure } from "../state/notices";
import { refresh, useProjectQuery } from "../state/project";
import { count } from "../text";

const MOST_LISTED = 50;

export async function allowFolder(folder: string): Promise<void> {
  await backend.allowFolder(folder);
  await refresh(["disk"]);
}

/** Asks for the yes that media outside the project's folder needs before it goes anywhere. */
export function OutsideFolders(): ReactNode {
  const folders = useProjectQuery(["source", "disk"], ["outside folders"], backend.outsideFolders).data;
  const choose = async (): Promise<void> => {
    const [folder] = await chooseFolder("Choose a folder whose media may go out");
    if (folder !== undefined) await allowFolder(folder);
  };
  const actions = (
    <>
      {folders && folders.length > 1 && (
        <Button onPress={() => choose().catch(notifyFailure)}>Allow a folder above them…</Button>
      )}
      <Button look="primary" autoFocus onPress={closeDialog}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title="Media in other folders" actions={actions}>
      <p className="soft">
        {folders?.length === 0
          ? "All of this project's media may go into exports and packets."
          : "A benchmark or a project from someone else can name any file on this computer. Allow a folder only if its media may go into exports and packets."}
      </p>
      <ul className="outside-folders stack">
        {folders?.slice(0, MOST_LISTED).map(([folder, files]) => (
          <li className="row" key={folder}>
            <bdi className="grow selectable">{folder}</bdi>
            <span className="small soft">{count(files, "file")}</span>
            <Button onPress={() => allowFolder(folder).catch(notifyFailure)}>Allow</Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
