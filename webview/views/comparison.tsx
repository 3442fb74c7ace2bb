import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { SCORE_TEXTS, scoreParts } from '../../src/engine/evaluation/score-text.js';
import { SCORE_NAMES } from '../../src/engine/evaluation/scores.js';
import { DEFAULT_THRESHOLD } from '../../src/engine/model/model.js';
import type { Fit } from '../../src/engine/training/events.js';
import type { FeatureLink } from '../charts/links.js';
import { RocChart } from '../charts/roc-chart.js';
import { SideBySideChart } from '../charts/side-by-side-chart.js';
import { featuresInModel } from '../../src/shared/path.js';
import { alignWeights, sparseOf } from '../../src/shared/weights.js';
import { formatNumber, formatPercent, formatWhole, NO_VALUE } from '../../src/shared/format.js';

type ComparedFit = { label: string; output: number } & Pick<Fit, 'model' | 'test'>;

interface ComparisonProps extends FeatureLink {
  /** At least one. Keep the array the same from frame to frame. */
  entries: readonly ComparedFit[];
  /** The features that `lit` counts in, if not the first model's. */
  featureNames?: readonly string[];
}

const LINES: {
  name: string;
  explanation: string;
  show: (entry: ComparedFit) => { value?: string; interval?: string };
}[] = [
  ...SCORE_NAMES.map((name) => ({
    ...SCORE_TEXTS[name],
    show: ({ model }: ComparedFit) => (model.test ? scoreParts(model.test, name) : {}),
  })),
  {
    name: 'Threshold',
    explanation: 'From where a row is positive',
    show: ({ model }) => ({
      value: model.positive === null ? undefined : formatPercent(model.threshold ?? DEFAULT_THRESHOLD),
    }),
  },
  {
    name: 'Lambda',
    explanation: 'The strength of the penalty',
    show: ({ model }) => ({ value: formatNumber(model.fit.lambda) }),
  },
  {
    name: 'Features',
    explanation: 'Those with a weight that is not zero',
    show: ({ model }) => ({ value: formatWhole(featuresInModel(model)) }),
  },
  {
    name: 'Converged',
    explanation: 'If not, the weights are not final',
    show: ({ model }) => ({ value: model.fit.converged ? 'yes' : 'no' }),
  },
];

export function ComparisonView({ entries, featureNames, lit, onLight }: ComparisonProps): JSX.Element {
  const { names, unsigned, series, cells } = useMemo(() => {
    const { names, unsigned, weights } = alignWeights(entries, featureNames);
    const series = entries.map(({ label }, at) => ({ label, weights: sparseOf(weights[at]) }));
    return { names, unsigned, series, cells: LINES.map(({ show }) => entries.map(show)) };
  }, [entries, featureNames]);
  const curves = entries.flatMap(({ label, test, output }) => (test ? [{ ...test.curves[output], label }] : []));
  return (
    <div class="stack">
      <table class="plain-table" aria-label="Test scores of each model">
        <thead>
          <tr>
            <th scope="col">On the test rows, with 95% intervals</th>
            {entries.map(({ label }) => (
              <th key={label} scope="col" class="numeric">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {LINES.map(({ name, explanation }, line) => (
            <tr key={name}>
              <th scope="row">
                {name} <span class="hint">{explanation}</span>
              </th>
              {cells[line].map(({ value = NO_VALUE, interval }, column) => (
                <td key={column} class="numeric">
                  {value}
                  {interval && <span class="hint interval">{interval}</span>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <div class="chart-grid roomy">
        {curves.length > 0 && <RocChart title="ROC curves" curves={curves} />}
        <SideBySideChart
          explanation={
            entries[0].model.positive === null
              ? 'The leading standardized weights, less their mean over the classes.'
              : undefined
          }
          names={names}
          unsigned={unsigned}
          series={series}
          lit={lit}
          onLight={onLight}
        />
      </div>
    </div>
  );
}
