import type { ReactNode } from "react";
import {
  type Attached,
  backend,
  chooseFile,
  EXTENSIONS,
  type Misfit,
  type Reading,
  type SourceId,
  type TranscriptPreview,
} from "../../../backend";
import { Checkbox, closeDialog, dialog, FormDialog, Select, useDialogState } from "../../../components";
import { notify } from "../../../state/notices";
import { useProjectQuery, write } from "../../../state/project";
import { count, fileName } from "../../../text";
import { offeredSeconds, ShiftField } from "./ShiftField";

const AS_DETECTED: Reading = { tiers: [], encoding: null, shift_ms: null };

const ENCODINGS: Record<string, string> = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "KOI8-U": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1257": "Baltic",
  "windows-1258": "Vietnamese",
  "windows-874": "Thai",
  Shift_JIS: "Japanese",
  "EUC-JP": "Japanese",
  GBK: "Simplified Chinese",
  Big5: "Traditional Chinese",
  "EUC-KR": "Korean",
  "UTF-8": "Unicode",
};

export async function chooseTranscript(source: SourceId): Promise<void> {
  const path = await chooseFile("Attach a transcript", {
    name: "Transcripts and subtitles",
    extensions: EXTENSIONS.transcript,
  });
  if (path) await attachTranscript(source, path);
}

/** Asks first only where the file leaves a choice. */
export async function attachTranscript(source: SourceId, path: string): Promise<void> {
  const found = await backend.previewTranscript(source, path, AS_DETECTED);
  if (found.tiers.length > 1 || found.guessed_encoding !== null)
    dialog.set(<Choices source={source} path={path} found={found} />);
  else await attach(source, path, AS_DETECTED, found.misfit);
}

async function attach(
  source: SourceId,
  path: string,
  reading: Reading,
  misfit: Misfit | null,
): Promise<boolean> {
  if (misfit) {
    dialog.set(<Shift source={source} path={path} reading={reading} misfit={misfit} />);
    return false;
  }
  const attached = await write(() => backend.attachTranscript(source, path, reading));
  if (attached) announce(attached);
  return attached !== undefined;
}

function announce({ cues, marked, warnings }: Attached): void {
  notify(
    `Attached ${count(cues, "cue")}${marked > 0 ? `, and carried over ${count(marked, "mark")}` : ""}`,
    warnings,
  );
}

type ShiftProps = { source: SourceId; path: string; reading: Reading; misfit: Misfit };

function Shift({ source, path, reading, misfit }: ShiftProps): ReactNode {
  const [seconds, setSeconds] = useDialogState(["attach", source, path, "shift"], offeredSeconds(misfit));
  const save = (): Promise<void> =>
    backend
      .attachTranscript(source, path, { ...reading, shift_ms: Math.round(seconds * 1000) })
      .then(announce);
  return (
    <FormDialog title={`${fileName(path)} runs past the end`} verb="Shift and attach" save={save}>
      <ShiftField misfit={misfit} seconds={seconds} onChange={setSeconds} />
    </FormDialog>
  );
}

function Choices({
  source,
  path,
  found,
}: {
  source: SourceId;
  path: string;
  found: TranscriptPreview;
}): ReactNode {
  const [tiers, setTiers] = useDialogState(
    ["attach", source, path, found.tiers, "tiers"],
    found.tiers.filter(([, read]) => read).map(([name]) => name),
  );
  const [encoding, setEncoding] = useDialogState(
    ["attach", source, path, found.tiers, "encoding"],
    found.guessed_encoding,
  );
  const reading = { tiers, encoding, shift_ms: null };
  const { data: preview, isError } = useProjectQuery(
    ["disk"],
    ["transcript preview", source, path, reading],
    () => backend.previewTranscript(source, path, reading),
    { keepPrevious: true },
  );
  const lacksTier = found.tiers.length > 0 && tiers.length === 0;
  const encodings = new Set([found.guessed_encoding ?? "UTF-8", ...Object.keys(ENCODINGS)]);

  const submit = (): Promise<boolean> => {
    closeDialog();
    return backend
      .previewTranscript(source, path, reading)
      .then(({ misfit }) => attach(source, path, reading, misfit));
  };
  return (
    <FormDialog
      title={`Attach ${fileName(path)}`}
      verb={`Attach ${!lacksTier && preview ? count(preview.cues, "cue") : ""}`}
      focus="verb"
      isReady={!lacksTier && !isError}
      submit={submit}
    >
      {found.tiers.length > 1 && (
        <fieldset className="field">
          <legend className="label">Which of these hold the speech?</legend>
          {found.tiers.map(([name]) => (
            <Checkbox
              key={name}
              checked={tiers.includes(name)}
              onChange={(on) => setTiers(on ? [...tiers, name] : tiers.filter((other) => other !== name))}
            >
              {name}
            </Checkbox>
          ))}
        </fieldset>
      )}
      {found.guessed_encoding !== null && (
        <Select
          label="If the letters below look wrong, choose the language's encoding"
          options={[...encodings].map(
            (name) => [name, ENCODINGS[name] ? `${ENCODINGS[name]} (${name})` : name] as const,
          )}
          value={encoding}
          onChange={setEncoding}
        />
      )}
      <blockquote className="quotation transcript-sample" dir="auto">
        {lacksTier ? "Choose at least one." : preview?.first_texts.join("\n")}
      </blockquote>
    </FormDialog>
  );
}
