import type { ReactNode } from "react";
import type { MeanScore } from "../../backend";
import { EstimatePlot } from "../../components";

/** For each dimension, a dot at the mean and a bar for its interval, overall and in each category. */
export function MeansPlot({ means, scale }: { means: MeanScore[]; scale: string[] }): ReactNode {
  const [lowest, highest] = [Number(scale[0]), Number(scale.at(-1))];
  return (
    <section>
      <h2 className="section-title">
        Mean scores
        <span className="soft">
          With 95% intervals, from {lowest} to {highest}
        </span>
      </h2>
      <div className="review-means">
        {[...new Set(means.map(({ dimension }) => dimension))].map((name) => (
          <div key={name} className="review-card">
            {name && <h3>{name}</h3>}
            {means
              .filter(({ dimension }) => dimension === name)
              .map(({ category, mean, ci95, items, agreement }) => (
                <div
                  key={category ?? "\n"}
                  className="review-mean"
                  data-overall={category === null || undefined}
                  title={`${items} items; ${agreement.names[0]} ${agreement.gwet.coefficient?.toFixed(3) ?? "n/a"}`}
                >
                  <span className="one-line">{category === null ? "All" : category || "No category"}</span>
                  <EstimatePlot
                    value={mean}
                    interval={ci95 && [ci95[0] ?? lowest, ci95[1] ?? highest]}
                    scale={[lowest, highest]}
                    references={[lowest, highest]}
                    standsOut={category === null}
                    height={16}
                    label={ci95 ? ci95.map((end) => end?.toFixed(2)).join(" to ") : "No interval"}
                  />
                  <span>{mean?.toFixed(2)}</span>
                </div>
              ))}
          </div>
        ))}
      </div>
    </section>
  );
}
