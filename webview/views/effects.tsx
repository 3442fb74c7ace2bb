import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Effect, Effects } from '../../src/engine/model/effects.js';
import { count } from '../../src/engine/notes.js';
import { formatNumber } from '../../src/shared/format.js';
import { CurveChart } from '../charts/curve-chart.js';
import { HeatMap } from '../charts/heat-map.js';
import { heightFor, WeightsChart } from '../charts/weights-chart.js';
import { Button } from '../controls/toolkit.js';

interface EffectsViewProps {
  effects: Effects;
  /** One output's standardized weights. */
  weights: ArrayLike<number>;
  /** Those of the chosen model, where `weights` are others. It keeps the order and the axes still. */
  chosen?: ArrayLike<number>;
  outcome: string;
}

const PAGE = 12;

export function EffectsView({ effects, weights, chosen, outcome }: EffectsViewProps): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  const leaders = useMemo(() => (chosen ? effects.ranked(chosen) : []), [effects, chosen]);
  const terms = useMemo(() => [...new Set([...leaders, ...effects.ranked(weights)])], [leaders, effects, weights]);
  if (terms.length === 0) return <p>Every weight is zero, so no column has an effect.</p>;
  return (
    <div class="stack">
      <p class="hint">
        What each term adds to the log-odds of {outcome}, against the average row. The largest come first.
      </p>
      <div class="chart-grid effects">
        {terms.slice(0, shown).map((term) => (
          <EffectChart
            key={term}
            effect={effects.effectOf(term, weights)}
            chosen={chosen && effects.effectOf(term, chosen)}
          />
        ))}
      </div>
      {terms.length > shown && (
        <div class="row">
          <Button onClick={() => setShown(shown + PAGE)}>Show more</Button>
          <span class="hint">{count(terms.length - shown, 'smaller effect')}</span>
        </div>
      )}
    </div>
  );
}

/** `chosen` is the same term's effect. */
function EffectChart({ effect, chosen }: { effect: Effect; chosen?: Effect }): JSX.Element {
  const size = effect.size > 0 ? `Typically ±${formatNumber(Number(effect.size.toPrecision(2)))}.` : 'No effect here.';
  const captions = (remark: string = ''): { title: string; explanation: string } => ({
    title: effect.name,
    explanation: `${size} ${remark}`.trim(),
  });
  const reach = (chosen ?? effect).values.flat().reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  if (effect.kind === 'pair')
    return <HeatMap {...captions('On top of each column’s own effect.')} effect={effect} reach={reach} />;
  if ('knots' in effect) {
    const remark = chosen ? 'Dashed: the chosen model.' : effect.histogram && 'Shaded: where the rows lie.';
    return <CurveChart {...captions(remark)} effect={effect} chosen={chosen?.values as number[] | undefined} />;
  }
  return (
    <WeightsChart
      {...captions(effect.kind === 'words' ? 'The strongest words.' : '')}
      names={effect.labels}
      weights={{ features: effect.labels.map((_, at) => at), values: effect.values }}
      isOrdered={effect.kind === 'words'}
      reach={reach}
      axisName="log-odds"
      height={Math.min(heightFor((chosen ?? effect).values.length), effect.kind === 'words' ? Infinity : 240)}
    />
  );
}
