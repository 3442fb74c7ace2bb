import type { WorkingSet } from './working-set.js';

const LENGTH = 3;

/** The last solutions of a path, from which the next is extrapolated as a warm start. */
export class PathHistory {
  /** The newest first. */
  private readonly points: { position: number; weights: Float64Array }[] = [];

  constructor(private readonly working: WorkingSet) {}

  record(lambda: number, weights: Float64Array): void {
    const position = Math.log(lambda);
    if (!(position < this.points[0]?.position)) this.points.length = 0;
    const reused = this.points.length === LENGTH ? this.points.pop()?.weights : undefined;
    const copy = reused ?? new Float64Array(weights.length);
    copy.set(weights.subarray(0, this.working.size));
    this.points.unshift({ position, weights: copy });
  }

  /** What the step between the last two solutions gained, had the objective been quadratic. */
  lastGain(): number {
    const [last, before] = this.points;
    if (!before) return Infinity;
    const growth = this.working.penalty.value(last.weights) - this.working.penalty.value(before.weights);
    return Math.abs((Math.exp(before.position) - Math.exp(last.position)) * growth) / 2;
  }

  /** Continues the path to `lambda` along a polynomial in log lambda. Returns false if it has no guess. */
  extrapolate(lambda: number, isSmooth: boolean, out: Float64Array): boolean {
    const { points } = this;
    const position = Math.log(lambda);
    if (points.length < 2) return false;
    const stride = points[0].position - position;
    if (!(stride > 0 && stride <= 2 * (points[1].position - points[0].position))) return false;
    // An L1 path has kinks, across which a straight line guesses better than a parabola.
    const used = isSmooth ? points : points.slice(0, 2);
    const { size, penalty } = this.working;
    out.fill(0, 0, size);
    for (const point of used) {
      let factor = 1;
      for (const other of used)
        if (other !== point) factor *= (position - other.position) / (point.position - other.position);
      for (let slot = 0; slot < size; slot++) out[slot] += factor * point.weights[slot];
    }
    if (!isSmooth) penalty.project(out, points[0].weights);
    return true;
  }
}
