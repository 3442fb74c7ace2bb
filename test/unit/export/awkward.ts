import { seededRandom } from '../../../src/engine/random.js';

const TARGET = 'coding: none\n"""';
export const NAMES = {
  number: 'a "quoted" \\ name\'s `${x}`',
  gappy: '__proto__',
  text: 'two\nlines */ --\u2028</script><b>',
  city: '[link](http://example.test) | www.example.test',
  code: '=cmd()',
  boolean: 'constructor',
  date: 'größe 😀',
};
const LEVELS = ['__proto__', 'it\'s "so"', 'back\\slash\\', 'new\nline', '<img src=x>', '[a](b)', '\x1b[31m', 'NA', ''];
const CITIES = ['École', 'ÉCOLE', ' école\u00a0', 'Москва [*]', 'МОСКВА [*]', 'İzmir', 'ΟΔΟΣ', 'Paris', 'PARIS'];
const CLASSES = ['__proto__', 'it\'s\n"B"\\', '<c>'];

/** Rows of every kind of column, with missing values and with names that would break careless code. */
export function awkwardRows(classCount, rowCount = 400) {
  const random = seededRandom(classCount);
  const pick = (items) => items[Math.floor(random() * items.length)];
  return Array.from({ length: rowCount }, () => {
    const [x, level, city] = [random() * 4 - 2, pick(LEVELS), pick(CITIES)];
    const signal = x + (level.length % 3) - (city.length % 2) + random() * 6 - 3;
    const day = `2024-0${pick([1, 2, 3, 9])}-${pick([10, 17, 28])}`;
    return Object.fromEntries([
      [NAMES.number, pick([x.toFixed(3), x.toExponential(12), ` ${x.toFixed(1)} `])],
      [
        NAMES.gappy,
        pick(['', 'NA', '?', 'None', ...Array.from({ length: 16 }, () => String(Math.round(random() * 90)))]),
      ],
      [NAMES.text, level],
      [NAMES.city, city],
      [NAMES.code, pick(['007', '12', 'x1', 'x2', 'x3', 'x4'])],
      [NAMES.boolean, pick(['true', 'FALSE', 'True', 'false', ''])],
      [NAMES.date, pick([day, `${day}T08:30:15.25Z`, `${day} 23:59`, `${day}T01:00:00-05:30`, ''])],
      ['weight', String(pick([0, 1, 1, 2, 3.5]))],
      [TARGET, random() < 0.03 ? '' : CLASSES[signal < 0 ? 0 : classCount === 2 || signal < 1.5 ? 1 : 2]],
    ]);
  });
}

export const AWKWARD_OPTIONS = { target: TARGET, asText: [NAMES.code] };

export function csvOf(rows) {
  const quote = (cell) => `"${cell.replaceAll('"', '""')}"`;
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.map(quote).join(',')}\n`).join('');
}
