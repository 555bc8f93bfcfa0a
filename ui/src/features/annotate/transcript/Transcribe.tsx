import { Check, Download, FolderOpen } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Label, Radio, RadioGroup } from "react-aria-components";
import { asFailure, backend, chooseFolder, type SourceId, type SpeechChoices } from "../../../backend";
import {
  Badge,
  Button,
  closeDialog,
  confirm,
  dialog,
  FormDialog,
  Select,
  TextField,
  useDialogState,
} from "../../../components";
import { notify } from "../../../state/notices";
import { remembered } from "../../../state/store";
import { count } from "../../../text";
import { enqueue, isQueued, type Job, transcribeCommands } from "./transcribeJob";
import "./Transcribe.css";

export const transcribeCommand = transcribeCommands.transcribe;

const OTHER = "other";
const lastChoice = remembered("speech model", "");
const lastOther = remembered("other speech model", "");

export async function openTranscribe(source: SourceId): Promise<void> {
  const [choices, card] = await Promise.all([backend.speechChoices(), backend.sourceCard(source)]);
  if (card === null) return;
  const { name } = card.source;
  if (isQueued(source)) notify(`${name} is being transcribed already.`);
  else dialog.set(<TranscribeDialog source={source} name={name} cues={card.cues} choices={choices} />);
}

type Props = { source: SourceId; name: string; cues: number; choices: SpeechChoices };

function TranscribeDialog({ source, name, cues, choices }: Props): ReactNode {
  const [choice, setChoice] = useDialogState(["transcribe", source, "choice"], () => firstChoice(choices));
  const [other, setOther] = useDialogState(["transcribe", source, "other"], lastOther.get);
  const [language, setLanguage] = useDialogState<string | null>(["transcribe", source, "language"], null);
  const [problem, setProblem] = useState<string | null>(null);
  const model = choice === OTHER ? other.trim() : choice;
  const offered = choices.models.find((candidate) => candidate.name === choice);

  const form = useRef<HTMLDivElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>(":checked")?.focus(), []);

  const submit = async (): Promise<boolean> => {
    try {
      if (model === "") throw new Error("Choose the model's folder, or type its name.");
      const download = await backend.prepareTranscription(source, model);
      // The dialog may have been closed meanwhile.
      if (form.current === null) return false;
      const job = { source, name, model, language, download };
      closeDialog();
      if (download !== null && !(await confirmDownload(job))) return false;
      lastOther.set(other);
      lastChoice.set(choice);
      enqueue(job);
      return true;
    } catch (error) {
      setProblem(asFailure(error).message);
      return false;
    }
  };
  const clearing =
    (set: (value: string) => void) =>
    (value: string): void => {
      set(value);
      setProblem(null);
    };
  const browse = async (): Promise<void> => {
    const [folder] = await chooseFolder("Choose the folder of a Whisper model");
    if (folder !== undefined) clearing(setOther)(folder);
  };

  const languages = choices.languages.map(({ code, name }) => [code, name] as const);
  return (
    <FormDialog
      title={`Transcribe ${name}`}
      verb={offered?.here === false ? "Download and transcribe…" : "Transcribe"}
      submit={submit}
    >
      <div ref={form} className="stack">
        <RadioGroup className="field" value={choice} onChange={clearing(setChoice)}>
          <Label className="label">Whisper model</Label>
          {choices.models.map(({ name, title, note, size, here }) => (
            <Choice key={name} value={name} title={title} note={note}>
              <Badge tone={here ? "good" : "plain"} icon={here ? Check : Download}>
                {here ? `${size}, downloaded` : size}
              </Badge>
            </Choice>
          ))}
          <Choice value={OTHER} title="Another" note="From a folder, or by its name on Hugging Face." />
        </RadioGroup>
        {choice === OTHER && (
          <div className="speech-other">
            <TextField
              label="Folder or name"
              spellCheck={false}
              value={other}
              onChange={clearing(setOther)}
            />
            <Button icon={FolderOpen} onPress={browse}>
              Choose…
            </Button>
          </div>
        )}
        <Select<string | null>
          label="Spoken language"
          options={[[null, "Detect"], ...languages]}
          value={language}
          onChange={setLanguage}
        />
      </div>
      {problem === null ? (
        <p className="soft">
          The sound stays on this computer, and you can keep working.
          {cues > 0 && ` The result replaces the present ${count(cues, "cue")}; Undo takes that back.`}
        </p>
      ) : (
        <p className="speech-problem selectable" role="alert">
          {problem}
        </p>
      )}
    </FormDialog>
  );
}

/** The last one used, else the best that needs no download, else the recommended one. */
function firstChoice({ models, default_model }: SpeechChoices): string {
  const last = lastChoice.get();
  if (last === OTHER || models.some(({ name }) => name === last)) return last;
  const here = models.filter((model) => model.here).map(({ name }) => name);
  return here.includes(default_model) ? default_model : (here.at(-1) ?? default_model);
}

function Choice(props: { value: string; title: string; note: string; children?: ReactNode }): ReactNode {
  return (
    <Radio className="speech-choice" value={props.value}>
      <span className="grow">
        <b>{props.title}</b>
        <span className="soft small">{props.note}</span>
      </span>
      {props.children}
    </Radio>
  );
}

function confirmDownload({ model, download }: Job): Promise<boolean> {
  return confirm({
    title: "Download the model?",
    verb: `Download ${download}`,
    focus: "verb",
    children: (
      <>
        <p>
          <b>{model}</b> is not on this computer yet. It is a download of <b>{download}</b> from Hugging Face,
          and works offline from then on.
        </p>
        <p className="soft">If the download is interrupted, the next one carries on where it stopped.</p>
      </>
    ),
  });
}
