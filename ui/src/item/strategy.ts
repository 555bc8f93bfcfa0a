import { STRATEGIES, type Strategy } from "../backend";

export function strategyTitle(strategy: Strategy | null): string | undefined {
  return STRATEGIES.find((guide) => guide.strategy === strategy)?.title;
}
