/** How many lines of a kind a file has and where, for a note. */
export class Tally {
  amount: number = 0;
  private first: number = 0;
  private last: number = 0;

  static of(records: readonly { line: number }[]): Tally {
    const tally = new Tally();
    for (const { line } of records) tally.add(line);
    return tally;
  }

  add(line: number): void {
    if (this.amount++ === 0) this.first = line;
    this.last = line;
  }

  get place(): string {
    const { amount, first, last } = this;
    if (amount > 2) return `from line ${first} to line ${last}`;
    return amount === 2 ? `on lines ${first} and ${last}` : `on line ${first}`;
  }
}
