import { type ReactNode, useState } from "react";
import { backend, type PromptCard, type PromptTask } from "../../backend";
import { Button, GrowingText, Split } from "../../components";
import { setDraft, useDrafts } from "../../state/drafts";
import { useProjectQuery, write } from "../../state/project";
import { remembered } from "../../state/store";

const listWidth = remembered("prompt list width", 230);

export function Prompts(): ReactNode {
  const cards = useProjectQuery(["prompt", "rule"], ["prompts"], backend.promptCards).data;
  const [task, setTask] = useState<PromptTask>("question");
  const draftOf = useDrafts();
  const card = cards?.find((card) => card.task === task);
  if (!cards || !card) return null;
  const side = (
    <ul className="pane side side-list" aria-label="Prompts">
      {cards.map((each) => (
        <li key={each.task}>
          <button
            type="button"
            className="side-row"
            aria-current={each === card}
            onClick={() => setTask(each.task)}
          >
            <span className="grow">{each.title}</span>
            <span className="faint">
              {draftOf(`prompt ${each.task}`) !== undefined ? "edited" : `v${each.versions[0]?.[1].version}`}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
  return (
    <Split label="the list of prompts" width={listWidth} at="start" side={side}>
      <PromptEditor key={task} {...card} />
    </Split>
  );
}

function PromptEditor({ task, title, given, versions, rules }: PromptCard): ReactNode {
  const saved = versions[0]?.[1];
  const text = useDrafts()(`prompt ${task}`) ?? saved?.text ?? "";
  const isChanged = text !== saved?.text;
  const setText = (text: string | undefined): void =>
    setDraft(`prompt ${task}`, text === saved?.text ? undefined : text);
  const save = async (): Promise<void> => {
    if ((await write(() => backend.savePrompt(task, text))) !== undefined) setText(undefined);
  };
  return (
    <div className="pane-body">
      <div className="stack assistant-page">
        <section className="stack">
          <h2>{title}</h2>
          <p className="soft">Write only the instructions. The model is also given {given}.</p>
          <GrowingText
            className="prompt-text"
            label={`The prompt: ${title}`}
            value={text}
            onChange={setText}
          />
          <div className="row">
            <Button look="primary" isDisabled={!isChanged} onPress={save}>
              Save as version {(saved?.version ?? 0) + 1}
            </Button>
            <Button look="quiet" isDisabled={!isChanged} onPress={() => setText(undefined)}>
              Discard the changes
            </Button>
          </div>
        </section>
        {rules.length > 0 && (
          <section className="stack">
            <h2>Rules from review</h2>
            <p className="soft">Each joins this prompt for sources of its category.</p>
            <ul className="prompt-rules selectable">
              {rules.map(([category, rule]) => (
                <li key={`${category} ${rule}`} className="quotation" dir="auto">
                  <span className="label">{category || "Every category"}</span> {rule}
                </li>
              ))}
            </ul>
          </section>
        )}
        <section>
          <h2>Versions</h2>
          <ul>
            {versions.map(([label, version]) => (
              <li key={label} className="row listed">
                <span className="selectable">{label}</span>
                <span className="grow one-line soft">{version.author}</span>
                {version === saved ? (
                  <span className="soft">In use</span>
                ) : (
                  <Button
                    look="quiet"
                    aria-label={`Put ${label} in the editor`}
                    onPress={() => setText(version.text)}
                  >
                    Put it in the editor
                  </Button>
                )}
              </li>
            ))}
          </ul>
        </section>
      </div>
    </div>
  );
}
