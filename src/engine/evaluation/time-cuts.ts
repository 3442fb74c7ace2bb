/** For each of the ascending shares, the time that has most nearly that share of the rows before it. None repeats. */
export function timeCuts(times: Float64Array, rows: Int32Array, shares: number[]): number[] {
  const sorted = new Float64Array(rows.length).map((_, at) => times[rows[at]]).sort();
  const cuts = new Set<number>();
  for (const share of shares) {
    const wanted = share * sorted.length;
    const time = sorted[Math.min(Math.floor(wanted), sorted.length - 1)];
    // Equal times are never divided, so the cut lies at one end of their run.
    const [place] = [sorted.indexOf(time), sorted.lastIndexOf(time) + 1]
      .filter((end) => end > 0 && end < sorted.length)
      .sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
    if (place !== undefined) cuts.add(sorted[place]);
  }
  return [...cuts];
}
