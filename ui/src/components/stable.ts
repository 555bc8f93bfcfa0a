import { useLayoutEffect, useRef, useState } from "react";

/**
 * One function for the life of the component, which calls the newest `callback`. With it a control can be
 * memoised, and a keystroke in a form need not render every accessible control in it again.
 */
export function useStable<Args extends unknown[]>(
  callback: (...args: Args) => unknown,
): (...args: Args) => void {
  const latest = useRef(callback);
  useLayoutEffect(() => {
    latest.current = callback;
  });
  return useState(
    () =>
      (...args: Args): void =>
        void latest.current(...args),
  )[0];
}
