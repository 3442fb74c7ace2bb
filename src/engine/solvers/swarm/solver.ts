import { DataError } from '../../errors.js';
import { seededRandom, type Random } from '../../random.js';
import { meanLogLoss } from '../objective.js';
import { ElasticNet, INTERCEPT } from '../penalty.js';
import { isReported, outputCount } from '../problem.js';
import type { Coefficients, Epoch, Penalty, Problem, Solution } from '../problem.js';
import { squaredErrorOf } from './squared-error.js';
import { type Cost, Swarm, SWARM_EPOCHS } from './particles.js';

/** Ten particles find nothing useful in more dimensions than this. */
export const SWARM_WEIGHT_LIMIT = 500;

/** The swarm has settled when its best cost fell by less than this share over the last tenth of the epochs. */
const SETTLED = 1e-3;

export interface SwarmSettings {
  seed: number;
  epochs?: number;
  /** The article's way. The default is the rule of the other solvers. */
  penalizeIntercepts?: boolean;
  /** The generators of one training, for the moves and for the running order. By default both come from `seed`. */
  generators?: () => [Random, Random];
}

/**
 * Minimizes McCaffrey's objective, mean squared error + lambda * (r * sum|w| + (1 - r) * sum(w^2)), by particle
 * swarm. Each solve starts afresh.
 */
export class SwarmSolver {
  private readonly outputs: number;
  private readonly squaredError: Cost;
  private readonly penalty: ElasticNet;

  constructor(
    private readonly problem: Problem,
    penalty: Penalty,
    private readonly settings: SwarmSettings,
  ) {
    const { scales } = problem.design;
    this.outputs = outputCount(problem.classCount);
    const weightCount = this.outputs * scales.length;
    if (weightCount > SWARM_WEIGHT_LIMIT) {
      throw new DataError(
        'too-wide-for-swarm',
        `The particle swarm can search for at most ${SWARM_WEIGHT_LIMIT} weights, and this table needs ` +
          `${weightCount.toLocaleString('en-US')}. Leave columns out, or use the Newton or SAG solver.`,
      );
    }
    this.squaredError = squaredErrorOf(problem);
    const members = new Int32Array(this.outputs + weightCount).map((_, at) => Math.max(at - this.outputs, INTERCEPT));
    const interceptFactor = Number(settings.penalizeIntercepts ?? false);
    // The article does not halve the L2 part.
    this.penalty = new ElasticNet(penalty, members, { interceptFactor, l2Ratio: 2 * (1 - penalty.l1Ratio) });
  }

  /** The solution's `loss` is the log-loss, as for every solver; `error` and `objective` use the squared error. */
  solve(lambda: number, onEpoch?: (epoch: Epoch) => void): Solution & { error: number } {
    const { seed, epochs = SWARM_EPOCHS, generators } = this.settings;
    const swarm = new Swarm(
      this.penalty.count,
      (position, limit) => {
        const penalty = lambda * this.penalty.value(position);
        return penalty >= limit ? penalty : penalty + this.squaredError(position, limit - penalty);
      },
      ...(generators?.() ?? [seededRandom(seed), seededRandom(seed, 1)]),
    );

    let earlierCost = Infinity;
    for (let epoch = 0; epoch <= epochs; epoch++) {
      if (epoch > 0) swarm.runEpoch();
      if (epoch === Math.floor(0.9 * epochs)) earlierCost = swarm.bestCost;
      if (onEpoch && (isReported(epoch) || epoch === epochs)) {
        const error = this.squaredError(swarm.best, Infinity);
        onEpoch({ ...this.coefficients(swarm.best), lambda, epoch, error, particles: swarm.positions() });
      }
    }
    return {
      ...this.coefficients(swarm.best),
      lambda,
      loss: meanLogLoss(this.problem, this.coefficients(swarm.best)),
      error: this.squaredError(swarm.best, Infinity),
      objective: swarm.bestCost,
      converged: epochs >= 100 && earlierCost - swarm.bestCost <= SETTLED * earlierCost,
      iterations: epochs,
    };
  }

  private coefficients(position: Float64Array): Coefficients {
    const { scales } = this.problem.design;
    const weights = position.slice(this.outputs);
    return {
      intercepts: position.slice(0, this.outputs),
      weights: weights.map((weight, at) => (scales[at % scales.length] === 0 ? 0 : weight)),
    };
  }
}
