/** One proximal gradient step. The slope and both strengths are already multiplied by the step size. */
export function proximalStep(weight: number, slope: number, l1: number, l2: number): number {
  const moved = weight - slope;
  const kept = moved - Math.max(-l1, Math.min(l1, moved));
  return l2 === 0 ? kept : kept / (1 + l2);
}

/** Many such steps with one slope, in constant time: what a weight missed while no row touched it. */
export function repeatedSteps(weight: number, slope: number, l1: number, l2: number, steps: number): number {
  while (steps > 0) {
    weight = proximalStep(weight, slope, l1, l2);
    if (--steps === 0) break;
    if (weight === 0) {
      if (Math.abs(slope) <= l1) break;
      continue;
    }
    // On one side of zero the step is affine, and so has a closed form.
    const pull = slope + (weight > 0 ? l1 : -l1);
    const end = glide(weight, pull, l2, steps);
    if (l1 === 0 || end * weight > 0) return end;
    const untilZero = l2 === 0 ? weight / pull : Math.log1p((weight * l2) / pull) / Math.log1p(l2);
    const safe = untilZero > 0 ? Math.min(steps - 1, Math.floor(untilZero)) : steps - 1;
    weight = glide(weight, pull, l2, safe);
    steps -= safe;
  }
  return weight;
}

function glide(weight: number, pull: number, l2: number, steps: number): number {
  return l2 === 0 ? weight - steps * pull : weight + (weight + pull / l2) * Math.expm1(-steps * Math.log1p(l2));
}
