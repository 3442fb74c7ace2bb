/** Draws from [0, 1). */
export type Random = () => number;

/** A seeded generator (a Weyl sequence through an integer hash). Each `stream` of a seed is independent. */
export function seededRandom(seed: number, stream: number = 0): Random {
  let state = scramble(scramble(seed) + stream);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (scramble(state) >>> 0) / 2 ** 32;
  };
}

export function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  value = Math.imul(value ^ (value >>> 15), 0x735a2d97);
  return value ^ (value >>> 15);
}

/** Shuffles the first `length` items in place. */
export function shuffle(items: Int32Array | number[], random: Random, length: number = items.length): void {
  for (let i = 0; i < length; i++) {
    const other = i + Math.floor(random() * (length - i));
    const item = items[i];
    items[i] = items[other];
    items[other] = item;
  }
}
