import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { differenceText } from '../../src/engine/evaluation/score-text.js';
import { SOLVERS } from '../../src/engine/solvers/capabilities.js';
import { NumberInput } from '../controls/fields.js';
import { Button } from '../controls/toolkit.js';
import { PENALTY_NAMES } from '../../src/shared/format.js';
import { ComparisonView } from '../views/comparison.js';
import { StabilityView } from '../views/stability.js';
import type { PanelProps } from './state.js';

// The tabs whose results cost further fits, and so wait to be asked.

const COMPARED = ['none', 'l1', 'l2'] as const;
const DEFAULT_SUBSAMPLES = 100;

export function CompareTab({ state }: PanelProps): JSX.Element {
  const entries = useComputed(() =>
    COMPARED.flatMap((penalty) => state.comparisons.value.filter((comparison) => comparison.penalty === penalty)).map(
      ({ penalty, fit }) => ({ ...fit, label: PENALTY_NAMES[penalty], output: state.output.value }),
    ),
  ).value;
  const verdicts = state.comparisons.value.flatMap(({ penalty, differences }) =>
    differences.map((each) =>
      differenceText(
        PENALTY_NAMES[penalty],
        each.against === 'none' ? 'no penalty' : PENALTY_NAMES[each.against],
        each,
      ),
    ),
  );
  return (
    <div class="stack">
      <div class="row">
        <p class="grow">No penalty, L1 and L2, fitted and tested on the same rows.</p>
        <Button
          primary={entries.length === 0}
          disabled={state.running.value || !state.summary.value}
          onClick={() => state.send({ type: 'compare' })}
        >
          Compare penalties
        </Button>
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
          featureNames={state.summary.value?.featureNames}
          lit={state.lit.value}
          onLight={state.light}
        />
      )}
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
            ? `Refitted on ${stability.subsamplesDone} of ${stability.subsamples} random subsamples.`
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
