import type { JSX } from 'preact';
import { useCallback, useMemo, useState } from 'preact/hooks';
import { SCORED_ON, scoredOn, thresholdText } from '../../src/engine/evaluation/score-text.js';
import { Effects, standardizedWeights } from '../../src/engine/model/effects.js';
import { Listing } from '../../src/engine/model/listing.js';
import { count } from '../../src/engine/notes.js';
import { SOLVERS } from '../../src/engine/solvers/capabilities.js';
import { SaveImage } from '../charts/image.js';
import { heightFor, WeightsChart } from '../charts/weights-chart.js';
import { Tabs } from '../controls/tabs.js';
import { Button } from '../controls/toolkit.js';
import { coefficientsOfModel, outcomeOf } from '../../src/shared/coefficients.js';
import { featuresInModel } from '../../src/shared/path.js';
import { weightsOfModel } from '../../src/shared/weights.js';
import { formatNumber, formatWhole, PENALTY_NAMES } from '../../src/shared/format.js';
import { CoefficientTable, type CoefficientActions } from '../views/coefficient-table.js';
import { EffectsView } from '../views/effects.js';
import { Headline } from '../views/headline.js';
import { Intervals } from '../views/intervals.js';
import { Notes } from '../views/notes.js';
import { ScoreCards } from '../views/score-cards.js';
import { Spellings } from '../views/spellings.js';
import { ClassSelect } from '../controls/class-select.js';
import { DataNotice } from './data-notice.js';
import { OptionsTable } from './options-table.js';
import type { ViewerProps, ViewerState } from './state.js';
import { WhatIf } from './what-if.js';

const TABS = ['Coefficients', 'Effects', 'What if', 'Scores', 'Intervals', 'Options'] as const;

export function Viewer({ state }: { state: ViewerState }): JSX.Element {
  const { send } = state;
  const saveImage = useCallback((name: string, png: Uint8Array) => send({ type: 'save-image', name, png }), [send]);
  const file = state.file.value;
  if (!file) return <main aria-busy="true" />;
  const action = (type: 'open-json' | 'save-model' | 'predict' | 'export', label: string): JSX.Element => (
    <Button onClick={() => send({ type })}>{label}</Button>
  );
  const data = state.data.value?.state;
  return (
    <SaveImage.Provider value={saveImage}>
      <main>
        <header class="row">
          <h1>{file.name}</h1>
          <span class="row actions">
            {file.type === 'model' && (
              <>
                <Button
                  primary={data === 'changed'}
                  disabled={data === 'missing' || data === 'outside'}
                  onClick={() => send({ type: 'retrain' })}
                >
                  Retrain
                </Button>
                {action('predict', 'Predict…')}
                {action('export', 'Export…')}
              </>
            )}
            {file.type === 'model' && file.isRun
              ? action('save-model', 'Save model')
              : action('open-json', 'Open JSON')}
          </span>
        </header>
        {file.type === 'model' ? (
          <ModelView state={state} model={file.model} />
        ) : (
          <p class="callout failure" role="alert">
            <strong>Error</strong> {file.message}
          </p>
        )}
      </main>
    </SaveImage.Provider>
  );
}

function ModelView({ state, model }: ViewerProps): JSX.Element {
  const [tab, setTab] = useState<(typeof TABS)[number]>('Coefficients');
  const [shownClass, setShownClass] = useState<string>();
  const [lit, onLight] = useState<number | null>(null);
  const { classes, positive } = model;
  // The reference class has nothing to show, so the last one is shown first.
  const output =
    positive === null ? classes.indexOf(classes.find((name) => name === shownClass) ?? classes.at(-1)!) : 0;
  const actions: CoefficientActions = {
    lit,
    onLight,
    onCopy: (text) => state.send({ type: 'copy', text }),
    onReveal: (column) => state.send({ type: 'reveal-column', column }),
  };
  const chooser = positive === null && (
    <ClassSelect classes={classes} value={classes[output]} onChange={setShownClass} />
  );
  return (
    <>
      <Facts state={state} model={model} />
      <div class="messages">
        <DataNotice state={state} />
        <Notes notes={model.notes} />
      </div>
      <Tabs label="Model" names={TABS} active={tab} onChange={setTab} actions={chooser}>
        {tab === 'Coefficients' && <Coefficients model={model} output={output} actions={actions} />}
        {tab === 'Effects' && <ModelEffects model={model} output={output} />}
        {tab === 'What if' && <WhatIf state={state} model={model} output={output} />}
        {tab === 'Scores' && <HeldOutScores model={model} />}
        {tab === 'Intervals' && <Intervals model={model} output={output} {...actions} />}
        {tab === 'Options' && <OptionsTable models={[model]} labels={['Value']} />}
      </Tabs>
    </>
  );
}

function ModelEffects({ model, output }: Pick<ViewerProps, 'model'> & { output: number }): JSX.Element {
  const effects = useMemo(() => new Effects(model), [model]);
  const weights = useMemo(() => standardizedWeights(model, output), [model, output]);
  return <EffectsView effects={effects} weights={weights} outcome={outcomeOf(model, output)} />;
}

function HeldOutScores({ model }: Pick<ViewerProps, 'model'>): JSX.Element {
  const all = scoredOn(model);
  if (all.length === 0) return <p>Every row was used for training, so there are no test scores.</p>;
  return (
    <div class="stack">
      {all.map(([on, scores]) => (
        <section key={on}>
          {all.length > 1 && <h2>{SCORED_ON[on].title}</h2>}
          <ScoreCards scores={scores} on={on} multinomial={model.positive === null} />
        </section>
      ))}
    </div>
  );
}

function Facts({ state, model }: ViewerProps): JSX.Element {
  const { target, classes, positive, options, fit, means } = model;
  const used = useMemo(() => featuresInModel(model), [model]);
  const data = state.data.value;
  const threshold = thresholdText(model);
  return (
    <div>
      <p class="facts">
        <span>
          predicts{' '}
          <strong>{positive === null ? `${target} (${classes.length} classes)` : `${target} = ${positive}`}</strong>
        </span>
        <span>
          {formatWhole(used)} of {count(means.length, 'feature')}
        </span>
        {threshold && <span>threshold {threshold}</span>}
        {!fit.converged && <span>not converged</span>}
      </p>
      <p class="facts">
        <Headline model={model} />
      </p>
      <p class="hint facts">
        <span>
          {count(fit.trainRows, 'training row')}
          {data?.path && ` of ${data.path}`}
          {data?.state === 'same' && ', unchanged'}
        </span>
        <span>{PENALTY_NAMES[options.penalty]}</span>
        {fit.lambda > 0 && <span>lambda {formatNumber(fit.lambda)}</span>}
        {fit.lambda > 0 && SOLVERS[options.solver].loss === 'log-loss' && (
          <Spellings lambda={fit.lambda} l1Ratio={fit.l1Ratio} rows={fit.totalWeight ?? fit.trainRows} />
        )}
      </p>
    </div>
  );
}

function Coefficients(
  props: Pick<ViewerProps, 'model'> & { output: number; actions: CoefficientActions },
): JSX.Element {
  const { model, output, actions } = props;
  const { listing, weights, list } = useMemo(() => {
    const listing = new Listing(model);
    return {
      listing,
      weights: weightsOfModel(model, output, listing),
      list: coefficientsOfModel(model, output, listing),
    };
  }, [model, output]);
  return (
    <div class="halves">
      <WeightsChart
        names={listing.names}
        unsigned={listing.unsigned}
        weights={weights}
        height={heightFor(weights.values.length)}
        lit={actions.lit}
        onLight={actions.onLight}
      />
      <CoefficientTable list={list} {...actions} />
    </div>
  );
}
