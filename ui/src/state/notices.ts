import { asFailure, type Diagnostic } from "../backend";
import { Store } from "./store";

export type Notice = {
  id: number;
  tone: "done" | "warning" | "error";
  text: string;
  details: Diagnostic[];
  /** How many more there were. */
  unlisted?: number;
  shownAt: number;
};

const SHOWN_MS = 2500;
const READING_MS_A_LETTER = 50;
const MOST = 4;
const MOST_DETAILS = 50;
let nextId = 0;

export const notices = new Store<Notice[]>([]);

/** Good news fades. News with details stays until it is dismissed. */
export function notify(text: string, problems: Diagnostic[] = []): void {
  if (problems.length > 0) {
    warn(text, problems);
    return;
  }
  const id = show({ tone: "done", text, details: [] });
  setTimeout(() => dismiss(id), SHOWN_MS + READING_MS_A_LETTER * text.length);
}

export function warn(text: string, problems: Diagnostic[] = []): void {
  const distinct = [...new Map(problems.map((problem) => [problem.message, problem])).values()];
  const details = distinct.slice(0, MOST_DETAILS);
  show({ tone: "warning", text, details, unlisted: distinct.length - details.length });
}

export function notifyFailure(error: unknown): void {
  const { kind, message } = asFailure(error);
  if (kind === "cancelled") notify(message);
  else show({ tone: "error", text: message, details: [] });
}

export function dismiss(id: number): void {
  notices.set(notices.get().filter((notice) => notice.id !== id));
}

/** Once work goes on, an error that has had time to be read is only in the way. */
export function dismissOldErrors(): void {
  for (const { id, tone, shownAt } of notices.get()) {
    if (tone === "error" && Date.now() - shownAt > SHOWN_MS) dismiss(id);
  }
}

function show(notice: Omit<Notice, "id" | "shownAt">): number {
  const id = nextId++;
  const kept = notices.get().filter((earlier) => earlier.tone !== "done" && earlier.text !== notice.text);
  notices.set([...kept, { ...notice, id, shownAt: Date.now() }].slice(-MOST));
  return id;
}
