import { useComputed, useSignalEffect } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Fit } from '../../src/engine/training/events.js';
import { Tabs } from '../controls/tabs.js';
import { Button, Checkbox } from '../controls/toolkit.js';
import { coefficientsOfModel, coefficientsOfPoint, outcomeOf } from '../../src/shared/coefficients.js';
import { sharesAt } from '../data/stability.js';
import { weightsOfPoint } from '../../src/shared/path.js';
import { denseOf, weightOf } from '../../src/shared/weights.js';
import { CoefficientTable, type CoefficientActions } from '../views/coefficient-table.js';
import { EffectsView } from '../views/effects.js';
import { Intervals } from '../views/intervals.js';
import { DataTab } from './data-tab.js';
import { CompareTab, StabilityTab } from './follow-up-tabs.js';
import type { PanelProps, PanelState } from './state.js';
import { TestResults } from './test-results.js';

const TABS = {
  Coefficients: CoefficientsTab,
  Effects: EffectsTab,
  'Test results': TestResultsTab,
  Compare: CompareTab,
  Stability: StabilityTab,
  Intervals: IntervalsTab,
  Data: DataTab,
};
type TabName = keyof typeof TABS;

/** A longer table is sorted again when the slider rests, not on every frame. */
const LIVE_ROWS = 2000;

export function ResultTabs({ state }: PanelProps): JSX.Element {
  const [active, setActive] = useState<TabName>('Coefficients');
  useSignalEffect(() => {
    if (state.status.value.state === 'failed' && state.points.peek().length === 0) setActive('Data');
  });
  const Tab = TABS[active];
  return (
    <Tabs
      label="Results"
      names={Object.keys(TABS) as TabName[]}
      active={active}
      onChange={setActive}
      actions={<ModelActions state={state} />}
    >
      <Tab state={state} />
    </Tabs>
  );
}

function ModelActions({ state }: PanelProps): JSX.Element {
  const disabled = useComputed(() => !state.fit.value).value;
  const holdsRowsOut = state.options.value!.testFraction > 0 && !state.files.value!.testFileName;
  return (
    <div class="row actions">
      {holdsRowsOut && (
        <span title="Save, predict and export with weights that are fitted to the test rows too. The scores stay those on held-out rows.">
          <Checkbox
            label="Refit on all rows"
            checked={state.options.value!.refitAll}
            onChange={(refitAll) => state.adjust({ refitAll })}
          />
        </span>
      )}
      <div class="row actions">
        <Button disabled={disabled} onClick={() => state.send({ type: 'save-model' })}>
          Save model
        </Button>
        <Button disabled={disabled} onClick={() => state.send({ type: 'predict' })}>
          Predict…
        </Button>
        <Button disabled={disabled} onClick={() => state.send({ type: 'export' })}>
          Export…
        </Button>
      </div>
    </div>
  );
}

function tableActions(state: PanelState): CoefficientActions {
  return {
    lit: state.lit.value,
    onLight: state.light,
    onCopy: (text) => state.send({ type: 'copy', text }),
    onReveal: (column) => state.send({ type: 'reveal-column', column }),
  };
}

/** Keeps figures from another lambda in place, but greyed out and out of reach. */
function Current({ stale, children }: { stale: boolean; children: ComponentChildren }): JSX.Element {
  return (
    <div class={stale ? 'stale' : undefined} inert={stale}>
      {children}
    </div>
  );
}

function NoModel({ state }: PanelProps): JSX.Element {
  return (
    <p class="hint">{state.running.value || state.points.value.length > 0 ? 'Fitting…' : 'There is no model yet.'}</p>
  );
}

function CoefficientsTab({ state }: PanelProps): JSX.Element {
  const index = useComputed(() => {
    const live = (state.summary.value?.featureNames.length ?? 0) <= LIVE_ROWS;
    return live ? state.cursor.value : (state.fit.value?.index ?? state.restingCursor.value);
  });
  const model = useComputed(() => (state.lastFit.value?.index === index.value ? state.lastFit.value.model : null));
  const point = useComputed(() => state.points.value[index.value]);
  const list = useComputed(() => {
    const [summary, output, stability] = [state.summary.value, state.output.value, state.stability.value];
    if (!summary || !point.value) return null;
    const list = model.value
      ? coefficientsOfModel(model.value, output, state.listing.value)
      : coefficientsOfPoint(summary, point.value, output, state.listing.value);
    if (!stability) return list;
    const shares = sharesAt(stability, index.value);
    return {
      ...list,
      rows: list.rows.map((row) => ({
        ...row,
        stability: row.feature < 0 ? undefined : weightOf(shares, row.feature),
      })),
    };
  }).value;
  const stale = useComputed(() => index.value !== state.cursor.value).value;
  if (!list) return <NoModel state={state} />;
  return (
    <Current stale={stale}>
      <CoefficientTable list={list} {...tableActions(state)} />
    </Current>
  );
}

function EffectsTab({ state }: PanelProps): JSX.Element {
  const weightsAt = (index: number): Float64Array | undefined => {
    const [point, { length }] = [state.points.value.at(index), state.listing.value.lineOf];
    return point && denseOf(weightsOfPoint(point, state.output.value, length), length);
  };
  const weights = useComputed(() => weightsAt(state.cursor.value)).value;
  const chosen = useComputed(() => weightsAt(state.anchor.value)).value;
  if (!weights || !chosen) return <NoModel state={state} />;
  const outcome = outcomeOf(state.summary.value!, state.output.value);
  const reference = state.cursor.value === state.anchor.value ? undefined : chosen;
  return <EffectsView effects={state.listing.value.effects} weights={weights} chosen={reference} outcome={outcome} />;
}

function WithFit({ state, view }: PanelProps & { view: (fit: Fit) => JSX.Element }): JSX.Element {
  const fit = state.lastFit.value;
  return fit ? <Current stale={fit !== state.fit.value}>{view(fit)}</Current> : <NoModel state={state} />;
}

function TestResultsTab({ state }: PanelProps): JSX.Element {
  return <WithFit state={state} view={(fit) => <TestResults state={state} fit={fit} />} />;
}

function IntervalsTab({ state }: PanelProps): JSX.Element {
  return (
    <WithFit
      state={state}
      view={({ model }) => <Intervals model={model} output={state.output.value} {...tableActions(state)} />}
    />
  );
}
