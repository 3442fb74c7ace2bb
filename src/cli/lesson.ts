import { Command, InvalidArgumentError, Option } from 'commander';
import { KNIME, MCCAFFREY, PRIORS } from '../engine/lessons/articles.js';
import { runExperiment, type ExperimentResult } from '../engine/lessons/knime.js';
import { runDemo, type DemoResult } from '../engine/lessons/mccaffrey.js';
import { DEMO_RANGES, EXPERIMENT_RANGES } from '../engine/lessons/settings.js';
import type { DemoSettings, ExperimentSettings, Range } from '../engine/lessons/settings.js';
import { RUN_LABELS } from '../engine/lessons/titles.js';
import { SWARM_STRENGTHS } from '../engine/solvers/capabilities.js';
import { readTable } from '../engine/table/read.js';
import { openTable } from '../runner/formats/open.js';
import { parseNumber } from './flags.js';
import { gridLines, print, printJson, withProgress } from './terminal.js';

type Flags<Settings> = Settings & { json?: boolean };

export function lessonCommand(): Command {
  const mccaffrey = lesson('mccaffrey', DEMO_RANGES)
    .description('L1 and L2 by particle swarm, on generated data')
    .action(demo);
  const knime = lesson('knime', EXPERIMENT_RANGES)
    .description('uniform, Gauss and Laplace priors by SAG, on a wide table')
    .argument('[file]', `ad.data, from ${KNIME.dataUrl} (default: a generated table)`)
    .action(experiment);
  return new Command('lesson').description("repeat an article's experiment").addCommand(mccaffrey).addCommand(knime);
}

function lesson(name: string, ranges: Record<string, Range>): Command {
  const command = new Command(name).option('--json', 'print one JSON object instead of the summary').exitOverride();
  for (const [key, range] of Object.entries(ranges)) {
    const option = new Option(`--${key} <${range.whole ? 'n' : 'x'}>`, range.description);
    command.addOption(option.default(range.default).argParser((text) => parseWithin(range, text)));
  }
  return command;
}

function parseWithin({ min, max, whole }: Range, text: string): number {
  const value = parseNumber(text);
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  throw new InvalidArgumentError(`Expected a ${whole ? 'whole number' : 'number'} from ${min} to ${max}.`);
}

async function demo({ json, ...settings }: Flags<DemoSettings>): Promise<void> {
  const result = await withProgress(async (onEvent) => {
    let trials = 0;
    return runDemo(settings, ({ type }) => {
      if (type === 'trial') trials++;
      onEvent({ type: 'progress', label: 'Training', fraction: trials / (2 * SWARM_STRENGTHS.length) });
    });
  });
  if (json) printJson(result);
  else print(demoLines(result));
}

async function experiment(path: string | undefined, { json, ...settings }: Flags<ExperimentSettings>): Promise<void> {
  const result = await withProgress(async (onEvent) => {
    const table = path === undefined ? undefined : await readTable(openTable({ path }, { onEvent }));
    let splits = 0;
    return runExperiment(settings, table, ({ type }) => {
      if (type === 'split') onEvent({ type: 'progress', label: 'Training', fraction: ++splits / settings.splits });
    });
  });
  if (json) printJson(result);
  else print(experimentLines(result, path));
}

const percent = (share: number): string => `${(Math.round(10_000 * share) / 100).toFixed(2)}%`;

function demoLines({ settings, runs }: DemoResult): string[] {
  const rows = runs.map(({ name, strength, trainAccuracy, testAccuracy, weights }) => [
    RUN_LABELS[name],
    String(strength),
    percent(trainAccuracy),
    percent(testAccuracy),
    weights[0].toFixed(3),
    weights[settings.features].toFixed(3),
  ]);
  const header = ['Training', 'Strength', 'Train', 'Test', 'Intercept', 'Last weight'];
  return [
    `After ${MCCAFFREY.credit}`,
    `${settings.rows} generated rows, ${settings.features} features, noise ${settings.noise}, seed ${settings.seed}`,
    '',
    ...gridLines({ rows: [header, ...rows], textColumns: 1 }),
    '',
    'The first three are found by a particle swarm. Where the exact fit beats the first on its own training rows,',
    'the swarm has stalled, which is a different fault from overfitting.',
  ];
}

function experimentLines({ rows, features, runs, splits, medians }: ExperimentResult, path?: string): string[] {
  const header = ['Prior', 'Train', 'Test', 'Kappa', 'AUC', 'Non-zero', 'Article (ad.data)'];
  const scores = runs.map(({ name, trainAccuracy, testAccuracy, kappa, auc, weights }) => [
    RUN_LABELS[name],
    percent(trainAccuracy),
    percent(testAccuracy),
    kappa.toFixed(3),
    auc?.toFixed(3) ?? '',
    String(weights.slice(1).filter(Boolean).length),
    `${(100 * KNIME.testAccuracy[name]).toFixed(1)}%`,
  ]);
  const spread = PRIORS.map((prior) => {
    const accuracies = splits.map((split) => split[prior]);
    return [RUN_LABELS[prior], ...[medians[prior], Math.min(...accuracies), Math.max(...accuracies)].map(percent)];
  });
  const spreadHeader = [`${splits.length} splits`, 'Median', 'Lowest', 'Highest'];
  return [
    `After ${KNIME.credit}`,
    path === undefined ? `Generated data, not the article's. Its table, ad.data, is at ${KNIME.dataUrl}` : path,
    `${rows.train} training rows, ${rows.test} test rows, ${features.length} features`,
    '',
    ...gridLines({ rows: [header, ...scores], textColumns: 1 }),
    ...(splits.length > 1 ? ['', ...gridLines({ rows: [spreadHeader, ...spread], textColumns: 1 })] : []),
  ];
}
