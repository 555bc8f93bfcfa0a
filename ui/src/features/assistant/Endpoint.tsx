import { Check, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useEndpoint, useNotice } from "../../assistant/view";
import { LeavesTheMachine } from "../../assistant/Whereabouts";
import {
  asFailure,
  backend,
  type Connection,
  type Endpoint,
  type EndpointCard,
  USUAL_LIMITS,
} from "../../backend";
import { Button, NumberField, Select, TextField } from "../../components";
import { useErrands } from "../../state/jobs";
import { notify, notifyFailure } from "../../state/notices";
import { refresh } from "../../state/project";

const NONE: Endpoint = { address: "", model: "", limits: USUAL_LIMITS };

const SERVERS = [
  ["llama.cpp", "http://localhost:8080/v1"],
  ["Ollama", "http://localhost:11434/v1"],
  ["LM Studio", "http://localhost:1234/v1"],
  ["vLLM", "http://localhost:8000/v1"],
] as const;

const LIMITS = [
  ["timeout_s", "Time-out, s"],
  ["reply_tokens", "Reply, tokens"],
  ["frames", "Frames a request"],
  ["frame_pixels", "Frame size, px"],
  ["redrafts", "Redrafts"],
] as const;

const ABILITIES = [
  ["json", "JSON"],
  ["pictures", "Pictures"],
  ["sound", "Sound"],
] as const;

export function EndpointSettings(): ReactNode {
  const card = useEndpoint();
  return card !== undefined && <Form card={card} />;
}

function Form({ card }: { card: EndpointCard | null }): ReactNode {
  const [endpoint, setEndpoint] = useState(card?.endpoint ?? NONE);
  const [key, setKey] = useState("");
  const [models, setModels] = useState<string[]>([]);
  const [finding, setFinding] = useState<Connection | string | null>(null);
  const [busy, setBusy] = useState(false);
  const notice = useNotice(endpoint);
  const errands = useErrands();

  const change = (parts: Partial<Endpoint>): void => {
    setEndpoint({ ...endpoint, ...parts });
    setFinding(null);
    if (parts.address !== undefined) setModels([]);
  };
  /** Saves first, so that what is tried is what jobs will use. */
  const saveAnd = (next: (saved: Endpoint) => Promise<unknown>) => async (): Promise<void> => {
    setBusy(true);
    setFinding(null);
    try {
      await backend.setEndpoint(endpoint);
      if (key.trim() !== "") await backend.setApiKey(key);
      setKey("");
      const saved = (await backend.endpoint())?.endpoint ?? endpoint;
      setEndpoint(saved);
      await refresh(["endpoint"]);
      await next(saved);
    } catch (error) {
      setFinding(asFailure(error).message);
    }
    setBusy(false);
  };
  const list = async (saved: Endpoint): Promise<string[]> => {
    const found = await errands.run((job) => backend.endpointModels(job, saved));
    setModels(found);
    if (found.length === 0) setFinding("The server has no models. Load or pull one there.");
    return found;
  };
  const test = async (saved: Endpoint): Promise<void> => {
    if (saved.model !== "" || (await list(saved)).length > 0)
      setFinding(await errands.run((job) => backend.testEndpoint(job, saved)));
  };
  const settle = (act: () => Promise<unknown>) => () =>
    act().then(() => refresh(["endpoint"]), notifyFailure);
  const isSaved = key === "" && JSON.stringify(endpoint) === JSON.stringify(card?.endpoint);
  const cannot = busy || endpoint.address.trim() === "";

  return (
    <div className="pane-body">
      <div className="stack assistant-page">
        <section className="stack">
          <h2>Model server</h2>
          <p className="soft">
            Any OpenAI-compatible server, here or hosted. It serves all of your projects, and no project file
            holds it.
          </p>
          <TextField
            label="Address"
            placeholder="http://localhost:8080/v1"
            spellCheck={false}
            value={endpoint.address}
            onChange={(address) => change({ address })}
            onKeyDown={({ key }) => key === "Enter" && !cannot && saveAnd(test)()}
          />
          <div className="row small soft">
            Usual addresses:
            {SERVERS.map(([name, address]) => (
              <Button key={name} look="quiet" label={address} onPress={() => change({ address, model: "" })}>
                {name}
              </Button>
            ))}
          </div>
          <LeavesTheMachine notice={notice} />
          <div className="row fields">
            {models.length > 0 ? (
              <Select
                label="Model"
                options={models.map((name) => [name, name])}
                value={endpoint.model || (models.length === 1 ? (models[0] ?? "") : "")}
                onChange={(model) => change({ model })}
              />
            ) : (
              <TextField
                label="Model"
                placeholder="The server's only one"
                spellCheck={false}
                value={endpoint.model}
                onChange={(model) => change({ model })}
              />
            )}
            <Button isDisabled={cannot} onPress={saveAnd(list)}>
              List its models
            </Button>
          </div>
          <div className="row fields">
            <TextField
              label="API key, kept in the system's keyring"
              type="password"
              autoComplete="off"
              placeholder={keyState(card)}
              value={key}
              onChange={setKey}
            />
            {card?.key_withheld_for && (
              <Button onPress={settle(() => backend.moveEnvironmentKey())}>
                Send that key to this server
              </Button>
            )}
            {card?.key === "keyring" && (
              <Button onPress={settle(() => backend.setApiKey(null))}>Remove the key</Button>
            )}
          </div>
          <div className="row fields">
            {LIMITS.map(([name, label]) => (
              <NumberField
                key={name}
                label={label}
                least={0}
                value={endpoint.limits[name]}
                onChange={(value) => change({ limits: { ...endpoint.limits, [name]: value } })}
              />
            ))}
          </div>
          <div className="row">
            <Button look="primary" isDisabled={cannot} onPress={saveAnd(test)}>
              {isSaved ? "Test the connection" : "Save and test"}
            </Button>
            <Button
              isDisabled={cannot || isSaved}
              onPress={saveAnd(async () => notify("Saved the endpoint."))}
            >
              Save
            </Button>
            {busy && <span className="soft">Waiting for the server…</span>}
            {busy && <Button onPress={() => errands.cancel()}>Cancel</Button>}
            <span className="grow" />
            {card && (
              <Button look="quiet" onPress={settle(() => backend.setEndpoint(null).then(() => change(NONE)))}>
                Switch the assistant off
              </Button>
            )}
          </div>
          <div aria-live="polite">{finding !== null && <Finding finding={finding} />}</div>
        </section>
      </div>
    </div>
  );
}

function keyState(card: EndpointCard | null): string {
  if (card?.key_withheld_for) return `None: the one in CLIPWRIGHT_API_KEY is for ${card.key_withheld_for}`;
  if (card?.key === "environment") return "The one in CLIPWRIGHT_API_KEY is used";
  return card?.key === "keyring"
    ? "One is stored; type to replace it"
    : "None; local servers seldom need one";
}

function Finding({ finding }: { finding: Connection | string }): ReactNode {
  if (typeof finding === "string") return <p className="question selectable assistant-failure">{finding}</p>;
  return (
    <div className="question connection">
      <p className="question-stem selectable">{finding.model} answers.</p>
      {ABILITIES.map(([name, title]) => (
        <div key={name} className="ability" data-works={finding[name].works}>
          {finding[name].works ? <Check role="img" aria-label="Yes" /> : <X role="img" aria-label="No" />}
          <span>{title}</span>
          <span className="soft selectable">{finding[name].detail}</span>
        </div>
      ))}
    </div>
  );
}
