import { useComputed } from '@preact/signals';
import { sum } from 'd3-array';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { differenceText } from '../../src/engine/evaluation/score-text.js';
import { SOLVERS } from '../../src/engine/solvers/capabilities.js';
import { count } from '../../src/engine/notes.js';
import { falsePicks, STABLE } from '../../src/engine/preparation/stable-bound.js';
import { COMPARED, type Compared, type Stability } from '../../src/engine/training/events.js';
import { NumberInput } from '../controls/fields.js';
import { Button } from '../controls/toolkit.js';
import { formatShare, PENALTY_NAMES, SHAPE_NAMES } from '../../src/shared/format.js';
import { sharesAt } from '../data/stability.js';
import { ComparisonView } from '../views/comparison.js';
import { StabilityView } from '../views/stability.js';
import type { PanelProps } from './state.js';

// The tabs whose results cost further fits, and so wait to be asked.

const NAMES = { ...PENALTY_NAMES, ...SHAPE_NAMES };
const DEFAULT_SUBSAMPLES = 100;

export function CompareTab({ state }: PanelProps): JSX.Element {
  // The last kind that was asked for is shown.
  const shown = useComputed(() => {
    const [all, by] = [state.comparisons.value, state.comparisons.value.at(-1)?.by ?? 'penalty'];
    return COMPARED[by].flatMap((variant) => all.filter((each) => each.by === by && each[by] === variant));
  });
  const entries = useComputed(() =>
    shown.value.map((each) => ({ ...each.fit, label: NAMES[each[each.by]], output: state.output.value })),
  ).value;
  const verdicts = shown.value.flatMap((each) =>
    each.differences.map((difference) =>
      differenceText(
        NAMES[each[each.by]],
        difference.against === 'none' ? 'no penalty' : NAMES[difference.against],
        difference,
      ),
    ),
  );
  const button = (by: Compared, label: string): JSX.Element => (
    <Button
      primary={entries.length === 0}
      disabled={state.running.value || !state.summary.value}
      onClick={() => state.send({ type: 'compare', by })}
    >
      {label}
    </Button>
  );
  return (
    <div class="stack">
      <div class="row">
        <p class="grow">No penalty, L1 and L2, or the three shapes, fitted and tested on the same rows.</p>
        {button('penalty', 'Compare penalties')}
        {button('shape', 'Compare shapes')}
      </div>
      {verdicts.length > 0 && (
        <ul class="verdicts" aria-label="Differences">
          {verdicts.map((verdict) => (
            <li key={verdict}>{verdict}</li>
          ))}
        </ul>
      )}
      {entries.length > 0 && (
        <ComparisonView
          entries={entries}
          featureNames={state.listing.value.names}
          lit={state.lit.value}
          onLight={state.light}
        />
      )}
    </div>
  );
}

function StableSetOffer({ state, stability }: PanelProps & { stability: Stability }): JSX.Element {
  const shares = Array.from(sharesAt(stability, state.cursor.value).values);
  const stable = shares.filter((share) => share >= STABLE.cutOff - 1e-6).length;
  const bound = Math.ceil(falsePicks(sum(shares), state.listing.value.names.length));
  return (
    <div class="row">
      <p class="grow">
        At this lambda, {count(stable, 'feature reaches', 'features reach')} the cut-off of {formatShare(STABLE.cutOff)}
        .{' '}
        {bound < stable
          ? `At most ${bound} of them are expected by chance.`
          : 'So many are chosen that chance is not ruled out for any.'}{' '}
        The stable set is found at a stronger penalty, where at most one is.
      </p>
      <Button onClick={() => state.change({ stableSet: true })}>Refit on the stable set</Button>
    </div>
  );
}

export function StabilityTab({ state }: PanelProps): JSX.Element {
  const stability = state.stability.value;
  const [subsamples, setSubsamples] = useState(stability?.subsamples ?? DEFAULT_SUBSAMPLES);
  const grid = state.grid.value;
  if (grid && (grid.l1Ratio === 0 || grid.lambdas[0] === 0 || !SOLVERS[state.options.value!.solver].findsExactZeros)) {
    return (
      <p>
        This fit keeps every feature, so there is no selection to test. Choose L1 or the elastic net, with Newton or
        SAG.
      </p>
    );
  }
  return (
    <div class="stack">
      <div class="row">
        <p class="grow">
          {stability
            ? `Refitted on ${stability.subsamplesDone} of ${stability.subsamples} random subsamples.${state.summary.value?.positive === null ? ' A feature counts as chosen in any class.' : ''}`
            : 'Would another sample pick the same features?'}
        </p>
        <span class="labelled short">
          <span aria-hidden="true">Subsamples</span>
          <NumberInput label="Subsamples" whole min={2} max={1000} value={subsamples} onChange={setSubsamples} />
        </span>
        <Button
          primary={!stability}
          disabled={state.running.value || !state.lastFit.value}
          onClick={() => state.send({ type: 'stability', subsamples })}
        >
          Check stability
        </Button>
      </div>
      {stability && !state.options.value!.stableSet && <StableSetOffer state={state} stability={stability} />}
      {stability && (
        <StabilityView
          names={state.path.value.names}
          stability={stability}
          cursor={state.cursor.value}
          onCursor={state.moveCursor}
          lit={state.lit.value}
          onLight={state.light}
        />
      )}
    </div>
  );
}
