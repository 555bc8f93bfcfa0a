import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { FileTrouble } from "../backend";
import { Button } from "../components";
import { notifyFailure } from "../state/notices";
import { status } from "../state/project";
import { useStore } from "../state/store";
import { carryOnInCopy } from "./projects";

const MESSAGES: Record<FileTrouble, string> = {
  read_only: "This project file is read-only, so changes cannot be saved to it.",
  gone: "This project’s file was moved or deleted, so changes cannot be saved to it. Everything that it held is still here.",
};

export function FileTroubleBar(): ReactNode {
  const trouble = useStore(status)?.trouble;
  if (!trouble) return null;
  return (
    <div className="pane-bar file-trouble" role="alert">
      <TriangleAlert />
      <span className="grow">{MESSAGES[trouble]}</span>
      <Button look="primary" onPress={() => carryOnInCopy().catch(notifyFailure)}>
        Carry on in a copy…
      </Button>
    </div>
  );
}
