import { backend, type Endpoint, type EndpointCard } from "../backend";
import { goTo } from "../state/place";
import { useProjectQuery } from "../state/project";
import { Store } from "../state/store";

export type TabName = "sources" | "proposals" | "evaluate" | "prompts" | "endpoint";

/** This outlasts a visit to another workspace. */
export const tab = new Store<TabName>("sources");

export function showAssistant(wanted: TabName): void {
  tab.set(wanted);
  goTo("assistant");
}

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
