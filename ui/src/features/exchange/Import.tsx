import "./exchange.css";

import { CircleHelp, FolderOpen } from "lucide-react";
import { type ReactNode, useEffect, useId } from "react";
import {
  type AnswerKind,
  type BenchmarkReading,
  backend,
  chooseFile,
  chooseFolder,
  EXTENSIONS,
  type ImportOptions,
  type ImportPreview,
} from "../../backend";
import {
  Button,
  Checkbox,
  closeDialog,
  dialog,
  FormDialog,
  Segmented,
  Select,
  SuggestField,
  TextField,
  useDialogState,
} from "../../components";
import { useFacets } from "../../item/queries";
import { runJob, useErrands } from "../../state/jobs";
import { notify, notifyFailure } from "../../state/notices";
import { goTo, place } from "../../state/place";
import { useProjectQuery, writeAsJob } from "../../state/project";
import { count, fileName, fileStem } from "../../text";
import { Remarks } from "./Remarks";
import { SampleTable } from "./SampleTable";

const TYPING_PAUSE_MS = 400;

/** No sheet can have this name. */
const ALL_SHEETS = "*";

const ANSWER_KINDS: Record<AnswerKind, string> = {
  letters: "Are letters",
  "from-0": "Count from 0",
  "from-1": "Count from 1",
  text: "Are an option's text",
};

const GUESSED: ImportOptions = {
  update: false,
  collection: null,
  reading: {
    columns: [],
    answers: null,
    no_answers: false,
    sheet: null,
    no_header: false,
    all_rotations: false,
  },
  skip_bad_rows: true,
  media_folder: null,
};

export async function chooseBenchmark(): Promise<void> {
  const path = await chooseFile("Import a benchmark", {
    name: "Benchmarks",
    extensions: EXTENSIONS.benchmark,
  });
  if (path) await importBenchmark(path);
}

export async function chooseBenchmarkFolder(): Promise<void> {
  const [path] = await chooseFolder("Import a benchmark's folder");
  if (path) await importBenchmark(path);
}

/** Resolves when the file has been imported or turned down, so that several can follow each other. */
export async function importBenchmark(path: string): Promise<void> {
  const first = await runJob(`Reading ${fileName(path)}`, (job) =>
    backend.previewImport(job, path, GUESSED).catch(notifyFailure),
  );
  if (!first) return;
  await new Promise<unknown>((resolve) => {
    const start = (options: ImportOptions): Promise<boolean> => {
      const importing = runImport(path, options);
      resolve(importing.catch(() => {}));
      closeDialog();
      return importing;
    };
    dialog.set(<ImportDialog path={path} first={first} onImport={start} />);
    const stop = dialog.subscribe(() => {
      stop();
      resolve(null);
    });
  });
}

async function runImport(path: string, options: ImportOptions): Promise<boolean> {
  const startedAt = place.get();
  const imported = await writeAsJob(`Importing ${fileName(path)}`, (job) =>
    backend.importBenchmark(job, path, options),
  );
  if (!imported) return false;
  notify(imported.summary);
  // Someone who has gone on working meanwhile stays where they are.
  if (place.get() === startedAt && startedAt.workspace !== "refine") goTo("items");
  return true;
}

type Props = { path: string; first: ImportPreview; onImport: (options: ImportOptions) => Promise<boolean> };

function ImportDialog({ path, first, onImport }: Props): ReactNode {
  const [options, setOptions] = useDialogState(["import", path, first.sample, "options"], GUESSED);
  const [clash, setClash] = useDialogState<"update" | "both" | null>(
    ["import", path, first.sample, "clash"],
    null,
  );
  const [name, setName] = useDialogState(["import", path, first.sample, "name"], fileStem(path));
  const { collections } = useFacets();
  const [collection, setCollection] = useDialogState(["import", path, first.sample, "collection"], "");
  const wanted = collection.trim() || null;
  // Each preview reads the file again, so it waits for a pause in the typing.
  useEffect(() => {
    const apply = (): void =>
      setOptions((now) => (now.collection === wanted ? now : { ...now, collection: wanted }));
    const timer = setTimeout(apply, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [wanted, setOptions]);
  const reading = useErrands();
  const asked = useProjectQuery(
    [],
    ["import", useId(), options],
    () => reading.run((job) => backend.previewImport(job, path, options)),
    {
      enabled: options !== GUESSED,
      keepPrevious: true,
    },
  );
  const { sample, doubt, bad_rows, named_media, outcome } = asked.data ?? first;
  const read = (change: Partial<BenchmarkReading>): void =>
    setOptions({ ...options, reading: { ...options.reading, ...change } });
  const setRole = (column: string, role: string): void =>
    read({ columns: [...options.reading.columns, [column, role]] });

  const isClashing = doubt === null && outcome.updated > 0;
  const keepsBoth = isClashing && clash === "both";
  const good = outcome.added + outcome.updated + outcome.unchanged;
  const isSettled = !isClashing || clash === "update" || (keepsBoth && name.trim() !== "");
  const isReady =
    doubt === null &&
    good > 0 &&
    isSettled &&
    wanted === options.collection &&
    !asked.isFetching &&
    !asked.isError;
  const start = (): Promise<boolean> =>
    onImport({
      ...options,
      update: isClashing && !keepsBoth,
      collection: keepsBoth ? name : options.collection,
    });
  const pickMedia = async (): Promise<void> => {
    const [folder] = await chooseFolder("Choose the folder with the media");
    if (folder) setOptions({ ...options, media_folder: folder });
  };

  const verb =
    doubt !== null
      ? "Import"
      : outcome.skipped > 0
        ? `Import the other ${count(good, "row")}`
        : `Import ${count(good, "item")}`;
  const footer = (
    <output className="grow soft exchange-outcome">
      {doubt === null &&
        !keepsBoth &&
        `${count(outcome.added, "new item")}, ${outcome.updated.toLocaleString("en")} changed, ${outcome.unchanged.toLocaleString("en")} unchanged`}
    </output>
  );
  return (
    <FormDialog
      title={`Import ${fileName(path)}`}
      wide
      verb={verb}
      refusal={outcome.skipped > 0 && doubt === null ? "Import nothing" : "Cancel"}
      focus={outcome.skipped === 0 ? "verb" : undefined}
      footer={footer}
      isReady={isReady}
      submit={start}
    >
      <div className="row import-settings">
        <p className="grow soft">Check what each column was taken for, and correct it where that is wrong.</p>
        {sample.rotations > 0 && (
          <Checkbox
            checked={!options.reading.all_rotations}
            onChange={(leavesOut) => read({ all_rotations: !leavesOut })}
          >
            Leave out the {count(sample.rotations, "rotation")}
          </Checkbox>
        )}
        {sample.is_table && (
          <Checkbox
            checked={options.reading.no_header}
            onChange={(no_header) => read({ no_header, columns: [] })}
          >
            No header row
          </Checkbox>
        )}
        {sample.sheets.length > 1 && (
          <Select
            label="Sheet"
            hideLabel
            options={[
              [ALL_SHEETS, "All sheets with questions"],
              ...sample.sheets.map((sheet) => [sheet, `Sheet: ${sheet}`] as const),
            ]}
            value={options.reading.sheet ?? ALL_SHEETS}
            onChange={(sheet) =>
              read({ sheet: sheet === ALL_SHEETS ? null : sheet, columns: [], answers: null })
            }
          />
        )}
      </div>
      <SampleTable sample={sample} showsOutcome={doubt === null} onRole={setRole} />
      {doubt !== null && (
        <p className="exchange-question" role="status">
          <CircleHelp aria-hidden />
          <span className="selectable">{doubt.charAt(0).toUpperCase() + doubt.slice(1)}</span>
        </p>
      )}
      {sample.unnamed_answers !== null && (
        <div className="row">
          <Button onPress={() => setRole(sample.unnamed_answers ?? "", "answer")}>
            Take “{sample.unnamed_answers}” as the answer
          </Button>
          <Checkbox checked={options.reading.no_answers} onChange={(no_answers) => read({ no_answers })}>
            This file has no answers
          </Checkbox>
        </div>
      )}
      {sample.answer_kinds.length > 0 && (
        <div className="row">
          <span>The answers</span>
          <Segmented
            label="What the answers are"
            options={sample.answer_kinds.map((kind) => [kind, ANSWER_KINDS[kind]] as const)}
            chosen={sample.answers ? [sample.answers] : []}
            onChange={([answers]) => read({ answers: answers ?? null })}
          />
        </div>
      )}
      {doubt === null && named_media > 0 && (
        <div className="row" data-testid="import-media">
          <span>
            Found {(named_media - outcome.missing_media).toLocaleString("en")} of{" "}
            {count(named_media, "media file")}
          </span>
          <span className="faint one-line">
            {options.media_folder ?? (outcome.missing_media > 0 && "The items work without them.")}
          </span>
          {(outcome.missing_media > 0 || options.media_folder !== null) && (
            <Button icon={FolderOpen} onPress={pickMedia}>
              Look in a folder…
            </Button>
          )}
        </div>
      )}
      {doubt === null && !keepsBoth && (
        <div className="row import-collection">
          <SuggestField
            label="Into a collection of its own (optional)"
            suggestions={collections}
            value={collection}
            onChange={setCollection}
          />
        </div>
      )}
      {isClashing && (
        <div className="row import-clash">
          <span>
            {count(outcome.updated, "item")} with these ids and other content{" "}
            {outcome.updated === 1 ? "is" : "are"} here already
          </span>
          <Segmented
            label="What to do with ids that are taken"
            options={[
              ["update", "Update them"],
              ["both", "Keep both"],
            ]}
            chosen={clash ? [clash] : []}
            onChange={([chosen]) => setClash(chosen ?? null)}
          />
          {keepsBoth && <TextField label="As the collection" value={name} onChange={setName} />}
        </div>
      )}
      {doubt === null && (
        <div className="import-remarks">
          {outcome.skipped > 0 && <h3 className="label">{count(outcome.skipped, "row")} cannot be read</h3>}
          <Remarks
            label="Bad rows"
            lines={bad_rows.map((message) => ({ severity: "warning", about: "project", message }))}
          />
          <Remarks label="Warnings" lines={outcome.warnings} />
        </div>
      )}
    </FormDialog>
  );
}
