import "./item.css";

import type { ReactNode } from "react";
import { type About, backend, DIAGNOSTIC_TITLES, type Diagnostic } from "../backend";
import { closeDialog } from "../components";
import { notifyFailure } from "../state/notices";
import { openSource } from "../state/place";
import { showInEditor } from "./remedies";

const TITLES: Record<string, string> = DIAGNOSTIC_TITLES;

/** Grouped by kind. One that is about an item or a source leads there. */
export function Diagnostics({ all }: { all: Diagnostic[] }): ReactNode {
  const codes = [...new Set(all.map(({ code }) => code))];
  return codes.map((code) => (
    <section key={code} className="diagnostics">
      {all.length > 1 && <b>{TITLES[code]}</b>}
      <ul>
        {all
          .filter((one) => one.code === code)
          .map(({ about, message }) => (
            <li key={message}>
              {message}
              <WayThere about={about} />
            </li>
          ))}
      </ul>
    </section>
  ));
}

export function WayThere({ about }: { about: About }): ReactNode {
  if (typeof about === "string") return null;
  const { source, item = about.items?.[0] } = about;
  const show = async (): Promise<void> => {
    const found = item && (await backend.item(item));
    if (found) return showInEditor(found);
    closeDialog();
    if (source) openSource(source);
  };
  const label = (about.items?.length ?? 1) > 1 ? "Show the first" : "Show";
  return (
    (item ?? source) && (
      <button
        type="button"
        className="way-there"
        aria-label={label}
        onClick={() => show().catch(notifyFailure)}
      />
    )
  );
}
