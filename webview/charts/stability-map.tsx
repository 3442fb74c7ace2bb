import { mean } from 'd3-array';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Stability } from '../../src/engine/training/events.js';
import { sharesAt } from '../data/stability.js';
import { largestWeights, NO_WEIGHTS } from '../../src/shared/weights.js';
import { formatShare } from '../../src/shared/format.js';
import type { LegendEntry } from './axes.js';
import { FeatureMap } from './feature-map.js';
import type { CursorLink, FeatureLink } from './links.js';
import type { Pen } from './pen.js';

interface StabilityMapProps extends CursorLink, FeatureLink {
  names: readonly string[];
  stability: Stability;
}

const shade = ({ theme }: Pen, share: number): { colour: string; alpha: number } => ({
  colour: theme.accent,
  alpha: 0.12 + 0.88 * share,
});

const legend = (pen: Pen): LegendEntry[] =>
  [0.1, 0.5, 1].map((share) => ({ label: formatShare(share), stroke: { ...shade(pen, share), width: 9 } }));

export function StabilityMap(props: StabilityMapProps): JSX.Element {
  const { names, stability, cursor } = props;
  const path = useMemo(() => {
    const { features, shares, lambdas } = stability;
    const order = Array.from(features, (feature, row) => ({
      feature,
      share: mean(shares.subarray(row * lambdas.length, (row + 1) * lambdas.length)) ?? 0,
    }))
      .sort((a, b) => b.share - a.share)
      .map(({ feature }) => feature);
    return { names, lambdas, order, steps: lambdas.map((_, index) => sharesAt(stability, index)) };
  }, [names, stability]);
  const leaders = largestWeights(path.steps[cursor ?? -1] ?? NO_WEIGHTS, 8);
  const listed = leaders.map(({ feature, value }) => `${names[feature]} ${formatShare(value)}`);
  return (
    <FeatureMap
      {...props}
      path={path}
      height={330}
      title="Selection frequency"
      explanation="How often the subsamples chose each feature."
      description={`most often chosen at this lambda: ${listed.join(', ') || 'none'}.`}
      shade={shade}
      legend={legend}
      format={(share) => formatShare(share)}
    />
  );
}
