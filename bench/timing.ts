/** The median of up to 15 runs: at least 3 unless they take 10 s, and no more once they have taken 1 s. */
export async function medianSeconds(work: () => unknown): Promise<number> {
  const times: number[] = [];
  const spent = (): number => times.reduce((sum, time) => sum + time, 0);
  while (times.length < 15 && spent() < (times.length < 3 ? 10 : 1)) {
    const started = performance.now();
    await work();
    times.push((performance.now() - started) / 1000);
  }
  return median(times);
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
