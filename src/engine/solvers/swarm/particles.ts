import { shuffle, type Random } from '../../random.js';
import { SWARM_BOUND } from '../capabilities.js';

/** The constants of McCaffrey's "L1 and L2 Regularization for Machine Learning" (MSDN Magazine, February 2015). */
const PARTICLES = 10;
export const SWARM_EPOCHS = 1000;
const INERTIA = 0.729;
const ACCELERATION = 1.49445;
const CHANCE_OF_DEATH = 0.005;

/** The cost of a position. Once it is known to reach `limit`, any number that does so may be returned. */
export type Cost = (position: Float64Array, limit: number) => number;

interface Particle {
  position: Float64Array;
  velocity: Float64Array;
  best: Float64Array;
  bestCost: number;
}

/** Particle swarm optimization (Kennedy and Eberhart, 1995). The article's figures depend on the order of the draws. */
export class Swarm {
  readonly best: Float64Array;
  bestCost = Infinity;
  private readonly particles: Particle[];
  private readonly order = Int32Array.from({ length: PARTICLES }, (_, index) => index);

  constructor(
    dimensions: number,
    private readonly cost: Cost,
    private readonly random: Random,
    private readonly orderRandom: Random,
  ) {
    this.best = new Float64Array(dimensions);
    this.particles = Array.from({ length: PARTICLES }, () => {
      const position = this.draw(SWARM_BOUND);
      const particle = { position, velocity: this.draw(1), best: position.slice(), bestCost: Infinity };
      this.evaluate(particle);
      return particle;
    });
  }

  runEpoch(): void {
    const { random, best: swarmBest } = this;
    shuffle(this.order, this.orderRandom);
    for (const index of this.order) {
      const particle = this.particles[index];
      const { position, velocity, best } = particle;
      for (let j = 0; j < position.length; j++) {
        velocity[j] =
          INERTIA * velocity[j] +
          ACCELERATION * random() * (best[j] - position[j]) +
          ACCELERATION * random() * (swarmBest[j] - position[j]);
        position[j] = Math.max(-SWARM_BOUND, Math.min(SWARM_BOUND, position[j] + velocity[j]));
      }
      this.evaluate(particle);
      if (random() < CHANCE_OF_DEATH) {
        position.set(this.draw(SWARM_BOUND));
        particle.bestCost = Infinity;
        this.evaluate(particle);
      }
    }
  }

  /** Particle after particle. */
  positions(): Float32Array {
    const positions = new Float32Array(PARTICLES * this.best.length);
    this.particles.forEach(({ position }, index) => positions.set(position, index * position.length));
    return positions;
  }

  private draw(bound: number): Float64Array {
    return this.best.map(() => 2 * bound * this.random() - bound);
  }

  private evaluate(particle: Particle): void {
    const cost = this.cost(particle.position, particle.bestCost);
    if (cost >= particle.bestCost) return;
    particle.best.set(particle.position);
    particle.bestCost = cost;
    if (cost >= this.bestCost) return;
    this.best.set(particle.position);
    this.bestCost = cost;
  }
}
