import "./tour.css";

import { Check, Footprints, X } from "lucide-react";
import type { ReactNode } from "react";
import { backend } from "../../backend";
import { projectCommands } from "../../commands/project";
import { Button } from "../../components";
import { notify } from "../../state/notices";
import { openSource, place } from "../../state/place";
import { status } from "../../state/project";
import { remembered, useStore } from "../../state/store";
import { openProject } from "../projects";
import { useTour } from "./steps";

const isOffered = remembered("tour offered", true);
const isShown = remembered("tour shown", true);

/** Begins it, or goes on where it was left. */
export async function takeTour(): Promise<void> {
  if (status.get()?.sample !== "tour" && !(await openProject("tour"))) return;
  isOffered.set(false);
  isShown.set(true);
  if (place.get().workspace !== "annotate") openSource((await backend.sourceIds("", null))[0] ?? null);
}

export function TourBar(): ReactNode {
  const [sample, offered, shown] = [useStore(status)?.sample, useStore(isOffered), useStore(isShown)];
  if (sample === "tour" && shown) return <Steps />;
  if (sample !== "demo" || !offered) return null;
  return (
    <aside className="pane-bar tour" aria-label="The tour">
      <Footprints />
      <p className="grow">New here? The tour takes you from an essay to a clean export in six steps.</p>
      <Button look="primary" command={projectCommands.tour}>
        Take the tour
      </Button>
      <Button icon={X} label="Not now" onPress={() => isOffered.set(false)} />
    </aside>
  );
}

function Steps(): ReactNode {
  const { source = null, steps = [] } = useTour() ?? {};
  const isElsewhere = useStore(place).workspace !== "annotate";
  const at = steps.findIndex(({ isDone }) => !isDone);
  const isOver = steps.at(-1)?.isDone ?? false;
  const step = isOver ? undefined : steps[at];
  const leave = (): void => {
    isShown.set(false);
    if (!isOver) notify("To go on later, choose “Take the tour” in the project menu.");
  };
  return (
    <aside className="pane-bar tour" aria-label="The tour">
      <ol className="tour-steps">
        {steps.map((one) => (
          <li key={one.title} title={one.title} aria-current={one === step ? "step" : undefined}>
            {one.isDone ? <Check role="img" aria-label="Done" /> : steps.indexOf(one) + 1}
          </li>
        ))}
      </ol>
      <p className="grow" aria-live="polite">
        {step && (
          <>
            <b>{step.title}.</b> {step.text}
          </>
        )}
        {isOver && (
          <>
            <b>That is a clean export.</b> Beside your question lies its clip, cut to the frame and without
            the narrator.
          </>
        )}
      </p>
      {step && isElsewhere && <Button onPress={() => openSource(source)}>Back to the film</Button>}
      {isOver && (
        <>
          <Button command={projectCommands.demo}>Open the demo</Button>
          <Button look="primary" command={projectCommands.create}>
            New project…
          </Button>
        </>
      )}
      <Button icon={X} label="Leave the tour" onPress={leave} />
    </aside>
  );
}
