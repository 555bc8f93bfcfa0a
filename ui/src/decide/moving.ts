/** The nearest place that a list has. In an empty one that is 0. */
export function placeWithin(at: number, length: number): number {
  return Math.max(0, Math.min(at, length - 1));
}

/** The group `by` places on from `current`, going round at the ends. */
export function turned<T>(groups: readonly T[], current: T, by: number): T {
  return groups.at((groups.indexOf(current) + by) % groups.length) ?? current;
}
