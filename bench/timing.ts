export async function secondsOf(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** The median of up to 15 runs: at least `fewest` unless they take 10 s, and no more once they have taken 1 s. */
export async function medianSeconds(work: () => unknown, fewest: number = 3): Promise<number> {
  const times: number[] = [];
  const spent = (): number => times.reduce((sum, time) => sum + time, 0);
  while (times.length < 15 && spent() < (times.length < fewest ? 10 : 1)) times.push(await secondsOf(work));
  return median(times);
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function figure(value: number): string {
  return String(Number(value.toPrecision(3)));
}

export function printHeading(title: string, ...columns: string[]): void {
  console.log(`\n### ${title}\n`);
  printRow(...columns);
  printRow(...columns.map(() => '---'));
}

export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}
