import "./models.css";

import { Check, Download, FolderInput, FolderOutput, Trash2, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { backend, chooseFolder, type JobId, type ModelCard } from "../backend";
import { Badge, Button, Dialog, dialog } from "../components";
import { cancelJobs, jobs, runJob } from "../state/jobs";
import { notify, notifyFailure } from "../state/notices";
import { refresh, useProjectQuery } from "../state/project";
import { useStore } from "../state/store";
import { download, lackingForNarrator, subjectOf, totalSize } from "./downloads";

export function showModels(): void {
  dialog.set(<Models />);
}

async function withFolder(
  title: string,
  work: (job: JobId, folder: string) => Promise<string>,
  done: string,
): Promise<void> {
  const [folder] = await chooseFolder(title);
  if (!folder) return;
  const titles = await runJob(title, (job) => work(job, folder)).finally(() => refresh(["models"]));
  notify(`${done}: ${titles}`);
}

function Models(): ReactNode {
  const models = useProjectQuery(["models", "disk"], ["models"], backend.models).data;
  const lacking = lackingForNarrator(models ?? []);
  const actions = (
    <>
      <Button
        icon={FolderInput}
        onPress={() => withFolder("Add models", backend.addModels, "Installed").catch(notifyFailure)}
      >
        Add from a folder…
      </Button>
      <Button
        icon={FolderOutput}
        isDisabled={!models?.some(({ installed }) => installed)}
        onPress={() => withFolder("Copy the models", backend.copyModels, "Copied").catch(notifyFailure)}
      >
        Copy to a folder…
      </Button>
      {lacking.length > 0 && (
        <Button look="primary" icon={Download} onPress={() => download(lacking).catch(notifyFailure)}>
          Download all for the narrator, {totalSize(lacking)}
        </Button>
      )}
    </>
  );
  const group = (title: string, isForNarrator: boolean): ReactNode => (
    <section aria-label={title}>
      <h3 className="label">{title}</h3>
      <ul className="models">
        {models
          ?.filter(({ is_for_narrator }) => is_for_narrator === isForNarrator)
          .map((model) => (
            <Model key={model.name} model={model} />
          ))}
      </ul>
    </section>
  );
  return (
    <Dialog title="Models" wide actions={actions}>
      <p className="soft">
        These run on this computer, and nothing is sent anywhere. Without them the narrator is silenced, with
        all that is under their voice. For a computer with no network, copy them to a USB stick and add them
        there.
      </p>
      {group("To find and remove the narrator", true)}
      {group("Others", false)}
    </Dialog>
  );
}

function Model({ model }: { model: ModelCard }): ReactNode {
  const { name, title, purpose, size, licence, revision, installed, damage, bytes_fetched } = model;
  const job = useStore(jobs).find(({ subject }) => subject === subjectOf(model));
  const [isAsking, setIsAsking] = useState(false);
  const remove = (): unknown =>
    runJob(`Removing ${title}`, (id) => backend.removeModel(id, name))
      .then(() => refresh(["models"]), notifyFailure)
      .finally(() => setIsAsking(false));
  return (
    <li className="row model" data-model={name}>
      <div className="grow">
        <strong>{title}</strong>{" "}
        <span className="small faint">
          {size} · {licence} · {revision.slice(0, 7)}
        </span>
        <p className="soft selectable">{damage ?? purpose}</p>
      </div>
      {job ? (
        <>
          <progress aria-label={job.title} value={job.done} max={job.total || 1} />
          <Button
            aria-label={`Stop downloading ${title}`}
            onPress={() => cancelJobs(({ id }) => id === job.id)}
          >
            Stop
          </Button>
        </>
      ) : isAsking ? (
        <>
          <Button onPress={() => setIsAsking(false)}>Keep</Button>
          <Button onPress={remove}>Remove from this computer</Button>
        </>
      ) : installed ? (
        <>
          <Badge tone="good" icon={Check}>
            Installed
          </Badge>
          <Button icon={Trash2} label={`Remove ${title}`} onPress={() => setIsAsking(true)} />
        </>
      ) : (
        <>
          {damage && (
            <Badge tone="bad" icon={TriangleAlert}>
              Damaged
            </Badge>
          )}
          <Button icon={Download} onPress={() => download([model]).catch(notifyFailure)}>
            {bytes_fetched > 0 ? `Resume at ${Math.floor(bytes_fetched / 1e6)} MB` : "Download"}
          </Button>
        </>
      )}
    </li>
  );
}
