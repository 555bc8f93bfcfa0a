import { type ReactNode, useState } from "react";
import { asFailure, backend, chooseFile, EXTENSIONS, type ImportOptions } from "../../backend";
import { Button, closeDialog, Dialog, dialog, TextField } from "../../components";
import { notify } from "../../state/notices";
import { goTo, place } from "../../state/place";
import { write } from "../../state/project";
import { withProgress } from "../../state/task";
import { fileName, fileStem } from "../../text";

export async function chooseBenchmark(): Promise<void> {
  const path = await chooseFile("Import a benchmark", {
    name: "Benchmarks",
    extensions: EXTENSIONS.benchmark,
  });
  if (path) await importBenchmark(path);
}

export async function importBenchmark(
  path: string,
  options: ImportOptions = { update: false, collection: null },
): Promise<void> {
  const askWhatToDo = (error: unknown): undefined => {
    const { kind, message } = asFailure(error);
    if (kind !== "ids_taken") throw error;
    dialog.set(<IdsTaken path={path} message={message} collection={options.collection} />);
  };
  const imported = await withProgress(`Importing ${fileName(path)}`, () =>
    write(() => backend.importBenchmark(path, options).catch(askWhatToDo)),
  );
  if (!imported) return;
  notify(imported.summary, imported.warnings);
  if (place.get().workspace !== "refine") goTo("items");
}

function IdsTaken({
  path,
  message,
  collection,
}: {
  path: string;
  message: string;
  collection: string | null;
}): ReactNode {
  const [name, setName] = useState(fileStem(path));
  const again = (options: ImportOptions): void => {
    closeDialog();
    void importBenchmark(path, options);
  };
  const actions = (
    <>
      <Button onPress={() => again({ update: true, collection })}>Update the items</Button>
      <Button
        look="primary"
        isDisabled={name.trim() === ""}
        onPress={() => again({ update: false, collection: name })}
      >
        Keep both
      </Button>
    </>
  );
  return (
    <Dialog title="These ids are in the project already" actions={actions}>
      <p className="soft selectable">{message}</p>
      <TextField label="To keep both, name the new collection" value={name} onChange={setName} autoFocus />
    </Dialog>
  );
}
