import { ArrowLeft } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { backend, type ItemId } from "../backend";
import { run, useCommands } from "../commands";
import { Button } from "../components";
import { useProjectQuery, write } from "../state/project";
import { BesidePicture } from "./BesidePicture";
import { editingCommands, itemCommands } from "./commands";
import { ItemEditor } from "./editor/ItemEditor";

/** The item stays here while it is edited, even once its fault is mended and it has left the queue. */
export function Editing({ id, done }: { id: ItemId; done: () => void }): ReactNode {
  const item = useProjectQuery(["item"], ["item", id], () => backend.item(id)).data;
  const [isLoaded, isGone] = [item !== undefined, item === null];
  useCommands(itemCommands, { finish: () => write(() => backend.finishItem(id)).then(done) });
  useCommands(editingCommands, { leave: done });
  useEffect(() => {
    if (isLoaded) run(itemCommands.edit);
  }, [isLoaded]);
  useEffect(() => {
    if (isGone) done();
  }, [isGone, done]);
  if (!item) return null;
  return (
    <>
      <div className="pane-bar">
        <h2>Editing</h2>
        <span className="grow one-line soft">{item.origin?.id && `item ${item.origin.id}`}</span>
        <Button look="quiet" icon={ArrowLeft} command={editingCommands.leave}>
          Back to the queue
        </Button>
      </div>
      <BesidePicture source={item.source} evidence={item.evidence}>
        <div className="pane queue-editor">
          <ItemEditor key={id} saved={item} card={null} />
        </div>
      </BesidePicture>
    </>
  );
}
