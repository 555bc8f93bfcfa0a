import { Store } from "../state/store";

/** The values of dialogs' fields that differ from how the fields began. They are only ever in memory. */
export class DialogDrafts {
  readonly changes = new Store(0);
  readonly #values = new Map<string, unknown>();
  /** The fields on screen, and whether each opened with an earlier value. */
  readonly #shown = new Map<string, boolean>();

  get<T>(key: string, initial: T): T {
    return this.#values.has(key) ? (this.#values.get(key) as T) : initial;
  }

  set<T>(key: string, value: T, initial: T): void {
    if (Object.is(value, this.get(key, initial))) return;
    if (JSON.stringify(value) === JSON.stringify(initial)) this.#values.delete(key);
    else this.#values.set(key, value);
    this.#announce();
  }

  /** Returns the way to say that the field has left the screen. */
  show(key: string): () => void {
    this.#shown.set(key, this.#values.has(key));
    if (this.#values.has(key)) this.#announce();
    return () => void this.#shown.delete(key);
  }

  showsEarlierValues(): boolean {
    return [...this.#shown].some(([key, isEarlier]) => isEarlier && this.#values.has(key));
  }

  /** Returns the way to forget what is on screen now. Whatever is entered in the meantime stays. */
  snapshot(): () => void {
    const held = [...this.#shown.keys()].map((key) => [key, this.#values.get(key)] as const);
    return () => {
      for (const [key, value] of held) {
        if (this.#values.get(key) !== value) continue;
        this.#values.delete(key);
        if (this.#shown.has(key)) this.#shown.set(key, false);
      }
      this.#announce();
    };
  }

  clear(): void {
    this.#values.clear();
    this.#announce();
  }

  #announce(): void {
    this.changes.set(this.changes.get() + 1);
  }
}
