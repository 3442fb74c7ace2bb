/** Marks the rows of a file that are not among `kept`. Hexadecimal digit i has a bit for each row from 4i, lowest first. */
export function maskOf(rowCount: number, kept: Int32Array): string {
  const digits = new Uint8Array(Math.ceil(rowCount / 4)).fill(15);
  if (rowCount % 4 > 0) digits[digits.length - 1] = (1 << (rowCount % 4)) - 1;
  for (const row of kept) digits[row >> 2] &= ~(1 << (row & 3));
  return new TextDecoder().decode(digits.map((digit) => digit + (digit < 10 ? 48 : 87)));
}
