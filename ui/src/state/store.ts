import { useSyncExternalStore } from "react";

/** A value that lives outside React, so that commands and background work can reach it too. */
export class Store<T> {
  #value: T;
  readonly #listeners = new Set<() => void>();

  constructor(value: T) {
    this.#value = value;
  }

  readonly get = (): T => this.#value;

  readonly set = (value: T): void => {
    this.#value = value;
    for (const listener of this.#listeners) listener();
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** A preference that outlasts the window. One of another type, left by another version, is ignored. */
export function remembered<T>(name: string, initial: T): Store<T> {
  let saved: unknown = null;
  try {
    saved = JSON.parse(localStorage.getItem(name) ?? "null");
  } catch {
    // The initial value stands.
  }
  const store = new Store(saved !== null && typeof saved === typeof initial ? (saved as T) : initial);
  store.subscribe(() => localStorage.setItem(name, JSON.stringify(store.get())));
  return store;
}
