// Tables for the tests that run in an editor.

/** Of the exposed 8 in 10 fall ill, of the others 2 in 10: the slope is ln 16, and the intercept -ln 4. */
export function twoByTwo(header = 'exposed,ill', delimiter = ',') {
  const rows = Array.from({ length: 20 }, (_, row) => [row % 2, (row % 2 ? row < 16 : row < 4) ? 'yes' : 'no']);
  return [header, ...rows.map((row) => row.join(delimiter)), ''].join('\n');
}

export const EXACT = { target: 'ill', penalty: 'none', testFraction: 0 };

/** Numbers x1, x2, …, of which the first three bear on the label `y`. */
export function noisyTable(rows, columns) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;
  const lines = Array.from({ length: rows }, () => {
    const values = Array.from({ length: columns }, random);
    const label = values[0] - values[1] + values[2] / 2 + random() > 0 ? 'yes' : 'no';
    return [...values.map((value) => value.toFixed(3)), label].join(',');
  });
  return [[...Array.from({ length: columns }, (_, index) => `x${index + 1}`), 'y'].join(','), ...lines, ''].join('\n');
}
