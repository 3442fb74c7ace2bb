import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { KNIME, PRIORS, type Prior } from '../../../src/engine/lessons/articles.js';
import type { Experiment, PriorRun } from '../../../src/engine/lessons/knime.js';
import { defaultsOf, EXPERIMENT_RANGES } from '../../../src/engine/lessons/settings.js';
import { RUN_LABELS } from '../../../src/engine/lessons/titles.js';
import { RocChart } from '../../charts/roc-chart.js';
import { Button } from '../../controls/toolkit.js';
import { formatNumber, formatPercent, formatScore, formatWhole } from '../../../src/shared/format.js';
import { Setting } from '../controls.js';
import { ownTable, send, useComputation, useSettings } from '../host.js';
import { Exercises, FailureNote, Page, Section } from '../page.js';
import { ScoreTable, type Line } from '../score-table.js';
import { CoefficientsChart } from './coefficients-chart.js';
import { SpreadChart } from './spread-chart.js';

const REPEATS = 20;
const LINES: Line<PriorRun>[] = [
  {
    name: 'Training accuracy',
    explanation: 'On rows it learned from',
    show: (run) => formatPercent(run.trainAccuracy),
  },
  { name: 'Test accuracy', explanation: 'On new rows', show: (run) => formatPercent(run.testAccuracy), leading: true },
  {
    name: 'In the article',
    explanation: `On ad.data, with variance ${KNIME.variance} and its own split`,
    show: (run) => formatPercent(KNIME.testAccuracy[run.name]),
  },
  { name: 'Cohen’s kappa', explanation: '0 is chance, 1 is perfect', show: (run) => formatScore(run.kappa) },
  { name: 'AUC', explanation: 'Ranking: 0.5 is chance, 1 is perfect', show: (run) => formatScore(run.auc) },
  {
    name: 'Features',
    explanation: 'Those whose coefficient is not zero',
    show: (run) => formatWhole(run.weights.slice(1).filter(Boolean).length),
  },
  {
    name: 'Lambda',
    explanation: 'The prior as a penalty: Gauss is L2, Laplace is L1',
    show: (run) => formatNumber(run.strength),
  },
  {
    name: 'Converged',
    explanation: 'If not, the coefficients are not final',
    show: (run) => (run.converged ? 'yes' : 'no'),
  },
];
const PLOTS: Record<Prior, string> = {
  laplace: 'A few larger coefficients, and the rest exactly zero.',
  gauss: 'Every feature keeps a coefficient, and all are small.',
  uniform: 'Nothing holds these back: they grow for as long as training lasts.',
};
const EXERCISES = [
  `Repeat over ${REPEATS} splits. Could one split tell you whether Gauss or Laplace is better?`,
  'Set the variance to 0.001, then to 1000. How many features does Laplace keep? When is Gauss like no prior at all?',
];

export function KnimeLesson(): JSX.Element | null {
  const table = ownTable.value;
  return table && <Study table={table} />;
}

function Study({ table }: { table: { name: string | null } }): JSX.Element {
  const [settings, change] = useSettings(() => defaultsOf(EXPERIMENT_RANGES));
  const asked = useMemo(() => ({ ...settings }), [settings, table]);
  const { events, state, failure } = useComputation('knime', asked);
  // The last results of the same table stay until the next arrive, so that the page does not jump.
  const last = useRef({ table, events });
  if (events.length > 1 || failure || last.current.table !== table) {
    last.current = { table, events: last.current.table === table ? events : [] };
  }
  const experiment = last.current.events.find((event) => event.type === 'experiment')?.experiment;
  const splits = last.current.events.flatMap((event) => (event.type === 'split' ? [event.accuracies] : []));
  const runOf = (prior: Prior): PriorRun | undefined => experiment?.runs.find(({ name }) => name === prior);
  const running = state === 'running';
  const repeating = running && settings.splits > 1;

  return (
    <Page
      lesson="knime"
      lead="With far more features than training rows, any model can learn its rows by heart. A prior says beforehand that coefficients are probably small. Three models are fitted by SAG: with no such belief (uniform), with a Gauss prior and with a Laplace prior."
      credit={`After ${KNIME.credit}. Its data: ${KNIME.dataCredit}.`}
      busy={running}
    >
      <DataNote name={table.name} />
      <div class="row settings">
        <Setting
          label="Prior variance"
          range={EXPERIMENT_RANGES.variance}
          value={settings.variance}
          onChange={(variance) => change({ variance, splits: 1 })}
        />
        <span class="row">
          <Button onClick={() => change({ seed: settings.seed + 1, splits: 1 })}>Another split</Button>
          <Button primary onClick={() => (repeating ? send({ type: 'stop' }) : change({ splits: REPEATS }))}>
            {repeating ? 'Stop' : `Repeat over ${REPEATS} splits`}
          </Button>
          <span class="hint" role="status">
            {running && 'Training…'}
          </span>
        </span>
      </div>
      <FailureNote failure={failure} />
      {experiment && <Facts experiment={experiment} />}
      <ScoreTable
        label="Prior"
        lines={LINES}
        columns={PRIORS.map((prior) => ({ label: RUN_LABELS[prior], run: runOf(prior) }))}
      />
      {experiment && splits.length > 0 && (
        <>
          <div class="chart-grid">
            <RocChart
              title="ROC curves"
              curves={experiment.runs.map((run) => ({ ...run, label: RUN_LABELS[run.name] }))}
            />
            <SpreadChart splits={splits} withArticle={!experiment.generated} />
          </div>
          <Section title="What each prior does to the coefficients">
            <div class="chart-grid">
              {PRIORS.toReversed().map((prior) => (
                <CoefficientsChart
                  key={prior}
                  title={`${RUN_LABELS[prior]} prior`}
                  explanation={PLOTS[prior]}
                  runs={[runOf(prior)!]}
                />
              ))}
              <CoefficientsChart
                title="All three"
                explanation="On one scale. Each of the other plots has its own."
                runs={experiment.runs}
              />
            </div>
          </Section>
        </>
      )}
      <Exercises items={EXERCISES} />
    </Page>
  );
}

function DataNote({ name }: { name: string | null }): JSX.Element {
  const choose = (
    <Button onClick={() => send({ type: 'choose-table' })}>{name ? 'Choose another…' : 'Choose ad.data…'}</Button>
  );
  if (name !== null) {
    return (
      <div class="sentence row">
        <p class="grow">
          Running on your file <strong>{name}</strong>.
        </p>
        {choose}
        <Button onClick={() => send({ type: 'forget-table' })}>Use generated data</Button>
      </div>
    );
  }
  return (
    <div class="callout warning row">
      <p class="notice">
        <strong>Generated data.</strong> This table is made up, so its figures are not the article’s. For the real
        experiment, download <a href={KNIME.dataUrl}>Internet Advertisements from UCI</a> and unzip it.
      </p>
      {choose}
    </div>
  );
}

function Facts({ experiment: { rows, features, baseline } }: { experiment: Experiment }): JSX.Element {
  return (
    <p class="hint">
      {formatWhole(rows.complete)} complete rows. {rows.train} train, half from each class, and leave{' '}
      {formatWhole(features.length)} features that vary. Always guessing the commoner class scores{' '}
      {formatPercent(baseline)} on the other {formatWhole(rows.test)}. The article had {KNIME.features} features and
      does not give its split: equal classes are our inference from its scores.
    </p>
  );
}
