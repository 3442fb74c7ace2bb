import { format } from 'd3-format';
import type { JSX } from 'preact';
import type { DemoResult } from '../../../src/engine/lessons/mccaffrey.js';
import { SWARM_BOUND } from '../../../src/engine/solvers/capabilities.js';
import { formatNumber } from '../../../src/shared/format.js';
import { Section } from '../page.js';

/** Two places, as in the article. */
export const formatAccuracy = format('.2%');

/** The swarm has stalled if the exact fit beats it by this much on its own training rows. */
const STALL = 0.02;
/** A fall from training to test accuracy that chance seldom explains. */
const OVERFIT = 0.08;

/** Explains the unpenalized swarm's score from this run's own figures. */
export function Diagnosis({ result }: { result: DemoResult }): JSX.Element {
  const [none, , , exact] = result.runs;
  const atBound = none.weights.filter((weight) => Math.abs(weight) > 0.999 * SWARM_BOUND).length;
  const stalled = exact.trainAccuracy - none.trainAccuracy > STALL;
  return (
    <Section title={`What the ${formatAccuracy(none.testAccuracy)} really was`}>
      {stalled ? (
        <p class="prose">
          <strong>It is not {none.trainAccuracy - none.testAccuracy > OVERFIT && 'only '}overfitting.</strong> An
          overfitted model does well on its training rows, and this one scores only {formatAccuracy(none.trainAccuracy)}{' '}
          there. The exact fit has no penalty either, and scores {formatAccuracy(exact.trainAccuracy)} on them and{' '}
          {formatAccuracy(exact.testAccuracy)} on the test rows. The swarm stalled
          {atBound > 0 &&
            `, with ${atBound} of its ${none.weights.length} weights stuck at the bound of ±${SWARM_BOUND}`}
          . Large weights flatten the error into steps, and a penalty helps by drawing the particles back to where it
          slopes.
        </p>
      ) : (
        <p class="prose">
          <strong>This time the swarm did not stall.</strong> It scores {formatAccuracy(none.trainAccuracy)} on its
          training rows, and the exact fit {formatAccuracy(exact.trainAccuracy)}. What they lose on the test rows is
          overfitting, or chance.
        </p>
      )}
      <p class="prose">
        <strong>Do not choose a strength this way.</strong> An exact solver always has its lowest training error at
        strength 0, so the search can only prefer a penalty when the swarm stalls. Cross-validation is the right tool:
        save the data as a CSV and train on it to see.
      </p>
      <p class="prose">
        <strong>A swarm gives no exact zeros.</strong> The last L1 weight prints as{' '}
        {result.runs[1].weights.at(-1)!.toFixed(3)} and is {formatNumber(result.runs[1].weights.at(-1)!)}. The Newton
        and SAG solvers can land on zero itself.
      </p>
    </Section>
  );
}
