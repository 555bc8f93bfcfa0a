import { backend, type ItemId } from "../backend";
import { useCommands } from "../commands";
import { dialog } from "../components";
import { notify } from "../state/notices";
import { openItem } from "../state/place";
import { write } from "../state/project";
import { oneItemCommands } from "./commands";
import { ItemHistory } from "./ItemHistory";

export function useOneItemCommands(id: ItemId | undefined): void {
  useCommands(oneItemCommands, {
    duplicate: id !== undefined && (() => duplicate(id)),
    // Through `write`, so that what is being typed is the newest version.
    history: id !== undefined && (() => write(async () => dialog.set(<ItemHistory id={id} />))),
  });
}

async function duplicate(id: ItemId): Promise<void> {
  const copy = await write(() => backend.duplicateItem(id));
  if (!copy) return;
  openItem(copy);
  notify("This is the copy.");
}
