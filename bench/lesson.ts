// McCaffrey's 19 trainings, beside the same swarm with the plain loop over rows that the article describes.
import { dotnetRandom } from '../src/engine/lessons/dotnet-random.js';
import { demoData } from '../src/engine/lessons/mccaffrey-data.js';
import { type DemoResult, runDemo } from '../src/engine/lessons/mccaffrey.js';
import { defaultsOf, DEMO_RANGES } from '../src/engine/lessons/settings.js';
import { Swarm, SWARM_EPOCHS } from '../src/engine/solvers/swarm/particles.js';
import { figure, medianSeconds, printHeading, printRow } from './timing.js';

/** Repeats the trainings of a result, and returns the weights of the last. */
function repeatPlainly({ settings, trials, runs }: DemoResult): Float64Array {
  const { train } = demoData(settings);
  const fly = (penalty: string, strength: number, order: () => number): Float64Array => {
    const cost = (weights: Float64Array): number => {
      let error = 0;
      for (const { values, label } of train) {
        let score = weights[0];
        for (let j = 0; j < values.length; j++) score += weights[j + 1] * values[j];
        error += (1 / (1 + Math.exp(-score)) - label) ** 2;
      }
      return (
        error / train.length + strength * weights.reduce((sum, w) => sum + (penalty === 'l1' ? Math.abs(w) : w * w), 0)
      );
    };
    const swarm = new Swarm(settings.features + 1, cost, dotnetRandom(settings.seed), order);
    for (let epoch = 0; epoch < SWARM_EPOCHS; epoch++) swarm.runEpoch();
    return swarm.best;
  };
  const orders = { l1: dotnetRandom(0), l2: dotnetRandom(0), reported: dotnetRandom(0) };
  for (const { penalty, strength } of trials) fly(penalty, strength, orders[penalty]);
  return runs.slice(0, 3).map(({ name, strength }) => fly(name, strength, orders.reported))[2];
}

export async function raceScalarLesson(): Promise<void> {
  const result = runDemo(defaultsOf(DEMO_RANGES));
  const ours = await medianSeconds(() => runDemo(defaultsOf(DEMO_RANGES)));
  let difference = 0;
  const plain = await medianSeconds(() => {
    difference = Math.max(...repeatPlainly(result).map((weight, at) => Math.abs(weight - result.runs[2].weights[at])));
  });
  printHeading(
    "McCaffrey's lesson",
    'Plain loop (s)',
    'Logit Lab (s)',
    'Ratio',
    'Largest difference in the L2 weights',
  );
  printRow(figure(plain), figure(ours), `${figure(plain / ours)}x`, difference.toExponential(0));
}
