import { max } from 'd3-array';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Listing } from '../../src/engine/model/listing.js';
import type { Epoch } from '../../src/engine/solvers/problem.js';
import { EpochChart } from '../charts/epoch-chart.js';
import type { FeatureLink } from '../charts/links.js';
import { ParticlesChart } from '../charts/particles-chart.js';
import { WeightsChart } from '../charts/weights-chart.js';
import { Playback } from '../controls/playback.js';
import { Slider } from '../controls/slider.js';
import { largestSize, largestWeights, sparseOf, type SparseWeights } from '../../src/shared/weights.js';
import { formatNumber, formatWhole } from '../../src/shared/format.js';

interface EpochPlayerProps extends FeatureLink {
  /** At least one, all of one fit. While more arrive, the player shows the newest. */
  epochs: readonly Epoch[];
  names: readonly string[];
  /** Where some of those features are shown as one. */
  listing?: Listing;
  output?: number;
  errorName: string;
  /** Where the weights are not standardized ones. */
  weightName?: string;
}

export function EpochPlayer(props: EpochPlayerProps): JSX.Element {
  const { epochs, names, listing, output = 0, errorName, weightName, lit, onLight } = props;
  const [held, setHeld] = useState<number | null>(null);
  const last = epochs.length - 1;
  const index = Math.min(held ?? last, last);
  const go = (to: number): void => setHeld(to < last ? to : null);
  const epoch = epochs[index];

  const weightsOf = ({ weights }: Epoch): SparseWeights =>
    sparseOf(weights.subarray(output * names.length, (output + 1) * names.length));
  const weights = useMemo(() => listing?.fold(weightsOf(epoch)) ?? weightsOf(epoch), [epoch, output]);
  const final = useMemo(() => weightsOf(epochs[last]), [epochs, output]);
  const swarm = useMemo(() => epochs[0].particles && swarmAxes(epochs, names, output, final), [final]);
  const position = `epoch ${formatWhole(epoch.epoch)} of ${formatWhole(epochs[last].epoch)}`;
  return (
    <section class="stack" aria-label="Epochs">
      <div class="row">
        <Playback subject="the epochs" index={index} count={epochs.length} onIndex={go} />
        <Slider label="Epoch" value={index} max={last} valueText={position} onChange={go} />
        <span class="facts epoch-readout">
          <span>{position}</span>
          <span>
            {errorName} {formatNumber(epoch.error)}
          </span>
        </span>
      </div>
      <div class="chart-grid">
        <EpochChart epochs={epochs} errorName={errorName} cursor={index} onCursor={go} />
        <WeightsChart
          title="Weights at this epoch"
          names={listing?.names ?? names}
          unsigned={listing?.unsigned}
          weights={weights}
          axisName={weightName}
          reach={largestSize(final)}
          lit={lit}
          onLight={onLight}
        />
        {swarm && <ParticlesChart epoch={epoch} {...swarm} />}
      </div>
    </section>
  );
}

/** The swarm is seen along the two weights that end up largest, with the intercept standing in for a missing one. */
function swarmAxes(
  epochs: readonly Epoch[],
  names: readonly string[],
  output: number,
  final: SparseWeights,
): { axes: { coordinate: number; name: string }[]; reach: number } {
  const offset = epochs[0].intercepts.length + output * names.length;
  const features = new Set([...largestWeights(final, 2).map(({ feature }) => feature), 0]);
  const weights = [...features].map((feature) => ({
    coordinate: offset + feature,
    name: `weight of ${names[feature]}`,
  }));
  const axes = [...weights, { coordinate: output, name: 'intercept' }].slice(0, 2);
  const reach = Math.max(max(epochs[0].particles!, Math.abs) ?? 1, largestSize(final));
  return { axes, reach };
}
