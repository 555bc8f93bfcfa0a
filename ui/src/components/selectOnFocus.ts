import type { FocusEvent } from "react";

/** Selects a field's text when the focus really arrives. An `Autocomplete` also sends focus events of its own, mid-word. */
export function selectOnFocus({ nativeEvent, target }: FocusEvent<HTMLInputElement>): void {
  if (nativeEvent.isTrusted) target.select();
}
