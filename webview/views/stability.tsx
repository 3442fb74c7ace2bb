import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { STABLE } from '../../src/engine/preparation/stable-bound.js';
import type { Stability } from '../../src/engine/training/events.js';
import type { CursorLink, FeatureLink } from '../charts/links.js';
import { StabilityMap } from '../charts/stability-map.js';
import { WeightsChart } from '../charts/weights-chart.js';
import { sharesAt } from '../data/stability.js';
import { formatDigits, formatShare } from '../../src/shared/format.js';

interface StabilityViewProps extends CursorLink, FeatureLink {
  names: readonly string[];
  stability: Stability;
}

const PAIRS_SHOWN = 10;

export function StabilityView(props: StabilityViewProps): JSX.Element {
  const { names, stability, cursor = 0, lit, onLight } = props;
  const shares = useMemo(() => sharesAt(stability, cursor), [stability, cursor]);
  const pair = stability.standIns.at(0);
  const name = (feature: number): JSX.Element => (
    <strong
      class={feature === lit ? 'lit' : undefined}
      onPointerEnter={() => onLight?.(feature)}
      onPointerLeave={() => onLight?.(null)}
    >
      {names[feature]}
    </strong>
  );
  return (
    <div class="stack">
      {pair && (
        <p class="sentence">
          {name(pair.features[0])} and {name(pair.features[1])} stand in for each other: {formatShare(pair.either)} of
          the subsamples chose at least one of them.
          {stability.standIns.length > 1 && ' More such pairs are listed below.'}
        </p>
      )}
      <div class="chart-grid">
        <StabilityMap {...props} />
        <WeightsChart
          title="Chosen at this lambda"
          explanation="Near 100%, a new sample would choose it again. Dashed: the cut-off."
          axisName="share of subsamples"
          shares
          cutOff={STABLE.cutOff}
          height={330}
          names={names}
          weights={shares}
          lit={lit}
          onLight={onLight}
        />
      </div>
      {stability.standIns.length > 0 && (
        <section>
          <h2>Stand-ins</h2>
          <p class="hint">
            Correlated columns that take turns at the chosen lambda. Which of the two gets the weight is largely luck.
          </p>
          <table class="plain-table" aria-label="Stand-ins">
            <thead>
              <tr>
                <th scope="col">Pair</th>
                <th scope="col" class="numeric">
                  Correlation
                </th>
                <th scope="col" class="numeric">
                  Either chosen
                </th>
              </tr>
            </thead>
            <tbody>
              {stability.standIns.slice(0, PAIRS_SHOWN).map(({ features: [first, second], correlation, either }) => (
                <tr key={`${first} ${second}`}>
                  <td>
                    {name(first)} or {name(second)}
                  </td>
                  <td class="numeric">{formatDigits(correlation)}</td>
                  <td class="numeric">{formatShare(either)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
    </div>
  );
}
