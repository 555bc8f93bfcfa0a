import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type ModelCard } from "../backend";
import { Button } from "../components";
import { jobs } from "../state/jobs";
import { notifyFailure } from "../state/notices";
import { useProjectQuery } from "../state/project";
import { useStore } from "../state/store";
import { download, subjectOf } from "./downloads";

export function useMeaningModel(): ModelCard | undefined {
  const models = useProjectQuery(["models", "disk"], ["models"], backend.models).data;
  return models?.find(({ is_for_meaning }) => is_for_meaning);
}

export function GetMeaningModel(): ReactNode {
  const model = useMeaningModel();
  const isComing = useStore(jobs).some(({ subject }) => model && subject === subjectOf(model));
  if (!model) return null;
  return (
    <Button
      icon={Download}
      label={`${model.title}: ${model.purpose} It runs on this computer.`}
      isDisabled={isComing}
      onPress={() => download([model]).catch(notifyFailure)}
    >
      {isComing ? "Downloading…" : `Get the model, ${model.size}`}
    </Button>
  );
}
