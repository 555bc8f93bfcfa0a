import { type ReactNode, useEffect } from "react";
import { backend, type ItemId } from "../../../backend";
import { run, useCommands } from "../../../commands";
import { useProjectQuery, write } from "../../../state/project";
import { itemCommands } from "../../annotate/commands";
import { ItemEditor } from "../../annotate/editor/ItemEditor";
import { BesidePicture } from "./Picture";

/** The item stays here while it is edited, even once its fault is mended and it has left the queue. */
export function Editing({ id, done }: { id: ItemId; done: () => void }): ReactNode {
  const item = useProjectQuery(["item"], ["item", id], () => backend.item(id)).data;
  const [isLoaded, isGone] = [item !== undefined, item === null];
  useCommands(itemCommands, { finish: () => write(() => backend.finishItem(id)).then(done) });
  useEffect(() => {
    if (isLoaded) run(itemCommands.edit);
  }, [isLoaded]);
  useEffect(() => {
    if (isGone) done();
  }, [isGone, done]);
  if (!item) return null;
  return (
    <BesidePicture source={item.source} evidence={item.evidence}>
      <div className="pane queue-editor">
        <ItemEditor key={id} saved={item} card={null} />
      </div>
    </BesidePicture>
  );
}
