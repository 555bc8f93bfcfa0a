import { backend, type Endpoint, type EndpointCard, type PromptTask } from "../../backend";
import { goTo } from "../../state/place";
import { status, useProjectQuery } from "../../state/project";
import { Store } from "../../state/store";

export type TabName = "sources" | "proposals" | "evaluate" | "prompts" | "endpoint";

/** These outlast a visit to another workspace. */
export const tab = new Store<TabName>("sources");
export const proposalPlace = new Store(0);
export const unsavedPrompts = new Store<Partial<Record<PromptTask, string>>>({});

export function showAssistant(wanted: TabName): void {
  tab.set(wanted);
  goTo("assistant");
}

export function whenProjectChanges(act: () => void): void {
  let project = status.get()?.path;
  status.subscribe(() => {
    if (project === status.get()?.path) return;
    project = status.get()?.path;
    act();
  });
}

whenProjectChanges(() => {
  proposalPlace.set(0);
  unsavedPrompts.set({});
});

/** Null until the person has set one. */
export function useEndpoint(): EndpointCard | null | undefined {
  return useProjectQuery(["disk", "endpoint"], ["endpoint"], backend.endpoint).data;
}

/** What to say of an endpoint that is still being typed, if it is not on this machine. */
export function useNotice(endpoint: Endpoint | null | undefined): string | null | undefined {
  const ask = async (): Promise<string | null> =>
    endpoint ? backend.endpointNotice(endpoint).catch(() => null) : null;
  return useProjectQuery([], ["notice", endpoint], ask, { keepPrevious: true }).data;
}
