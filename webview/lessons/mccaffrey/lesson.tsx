import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { MCCAFFREY } from '../../../src/engine/lessons/articles.js';
import { demoData, demoFeatureNames } from '../../../src/engine/lessons/mccaffrey-data.js';
import type { DemoRun, SwarmRunName } from '../../../src/engine/lessons/mccaffrey.js';
import { defaultsOf, DEMO_RANGES, type DemoSettings } from '../../../src/engine/lessons/settings.js';
import { RUN_LABELS } from '../../../src/engine/lessons/titles.js';
import { SideBySideChart } from '../../charts/side-by-side-chart.js';
import { Button } from '../../controls/toolkit.js';
import { sparseOf } from '../../../src/shared/weights.js';
import { NO_VALUE } from '../../../src/shared/format.js';
import { EpochPlayer } from '../../views/epoch-player.js';
import { Chips, Setting } from '../controls.js';
import { send, useComputation, useSettings } from '../host.js';
import { Exercises, FailureNote, Page, Section } from '../page.js';
import { ScoreTable, type Line } from '../score-table.js';
import { Diagnosis, formatAccuracy } from './diagnosis.js';
import { SearchChart } from './search-chart.js';

const ARTICLE = defaultsOf(DEMO_RANGES);
const FIELDS = [
  ['rows', 'Rows'],
  ['features', 'Features'],
  ['noise', 'Noise'],
  ['seed', 'Seed'],
] as const;
const SWARM_RUNS: SwarmRunName[] = ['none', 'l1', 'l2'];
const SHORT_LABELS = { ...RUN_LABELS, none: 'None', exact: 'Exact' };
const threePlaces = (weight: number): string => weight.toFixed(3).replace('-', '−');

const LINES: Line<DemoRun>[] = [
  { name: 'Strength', explanation: 'Chosen by the search below', show: (run) => String(run.strength) },
  {
    name: 'Training accuracy',
    explanation: 'On rows it learned from',
    show: (run) => formatAccuracy(run.trainAccuracy),
  },
  { name: 'Test accuracy', explanation: 'On new rows', show: (run) => formatAccuracy(run.testAccuracy), leading: true },
  {
    name: 'In the article',
    explanation: 'Test accuracy, with its settings',
    show: ({ name }) => (name === 'exact' ? NO_VALUE : formatAccuracy(MCCAFFREY.testAccuracy[name])),
  },
  { name: 'Intercept', explanation: 'The score when all features are 0', show: (run) => threePlaces(run.weights[0]) },
  {
    name: 'Last weight',
    explanation: 'Near 0, its feature is not used',
    show: (run) => threePlaces(run.weights.at(-1)!),
  },
];
const EXERCISES = [
  'Replay the training with no penalty. When does the error stop falling, and where are the particles then?',
  'Try other seeds. How often does the swarm stall?',
  'Set 100 rows and 30 features. Now the exact fit is perfect on its training rows: this is overfitting.',
];

export function McCaffreyLesson(): JSX.Element {
  const [settings, change] = useSettings<DemoSettings>(() => ARTICLE);
  const { events, state, result, failure } = useComputation('mccaffrey', settings);
  const running = state === 'running';
  const [chosen, setChosen] = useState<SwarmRunName | null>(null);

  const runs = events.flatMap((event) => (event.type === 'run' ? [event.run] : []));
  const trials = events.flatMap((event) => (event.type === 'trial' ? [event.trial] : []));
  const flights = events.filter((event) => event.type === 'epoch');
  const shown = chosen ?? (running ? flights.at(-1)?.name : undefined) ?? 'none';
  const epochs = flights.filter(({ name }) => name === shown).map(({ epoch }) => epoch);
  const names = demoFeatureNames(epochs.at(0)?.weights.length ?? settings.features);
  const truth = useMemo(() => ({ label: 'True', weights: demoData(settings).trueWeights }), [settings]);
  const series = [truth, ...runs.map(({ name, weights }) => ({ label: SHORT_LABELS[name], weights }))];

  return (
    <Page
      lesson="mccaffrey"
      lead="Rows are generated from known weights, and a swarm of ten particles searches for them three times: with no penalty, with L1 and with L2. The penalty seems to cure overfitting. Look closer."
      credit={`After ${MCCAFFREY.credit}.`}
      busy={running}
    >
      <div class="row settings">
        {FIELDS.map(([key, label]) => (
          <Setting
            key={key}
            label={label}
            range={DEMO_RANGES[key]}
            value={settings[key]}
            onChange={(value) => change({ [key]: value })}
          />
        ))}
        <span class="row">
          <Button primary onClick={() => (running ? send({ type: 'stop' }) : change({}))}>
            {running ? 'Stop' : 'Run again'}
          </Button>
          <Button disabled={FIELDS.every(([key]) => settings[key] === ARTICLE[key])} onClick={() => change(ARTICLE)}>
            Article’s settings
          </Button>
          <Button onClick={() => send({ type: 'save-data', settings })}>Save as CSV…</Button>
        </span>
      </div>
      <FailureNote failure={failure} />
      <ScoreTable
        label="Results"
        lines={LINES}
        columns={[...SWARM_RUNS, 'exact' as const].map((name) => ({
          label: RUN_LABELS[name],
          run: runs.find((run) => run.name === name),
        }))}
      />
      <Section title="Watch the swarm">
        <Chips
          label="Training"
          value={shown}
          choices={SWARM_RUNS.map((value) => ({ value, label: RUN_LABELS[value] }))}
          onChange={setChosen}
        />
        <div class="flight">
          {epochs.length > 0 && (
            <EpochPlayer key={shown} epochs={epochs} names={names} errorName="squared error" weightName="weight" />
          )}
        </div>
      </Section>
      <Section title="The strengths and the weights">
        <div class="stack">
          <SearchChart trials={trials} />
          <SideBySideChart
            title="Beside the true weights"
            explanation="Each column has its own scale: only the weights’ proportions decide the class."
            names={demoFeatureNames(settings.features)}
            series={series.map(({ label, weights }) => ({
              label,
              weights: sparseOf(weights.slice(1, settings.features + 1)),
            }))}
          />
        </div>
      </Section>
      {state === 'done' && result && <Diagnosis result={result} />}
      <Exercises items={EXERCISES} />
    </Page>
  );
}
