// The SQL that reads cells as table/given-rows.ts does. SQLite has neither functions nor regular expressions, so the
// cells are stacked in one column, where each reader is written once, and then spread out again.
import { LONGEST_DATE, MONTHS, WEEKDAY } from '../table/dates.js';
import { CURRENCY_SIGNS } from '../table/faults.js';
import { LIMITS } from '../table/limits.js';
import { CURRENCY, LONGEST_NUMBER, MEASURE } from '../table/numbers.js';
import { OTHER_LEVEL } from '../table/table.js';
import { MISSING_MARKS, ZERO_WORDS } from '../table/words.js';
import { bracketed } from './literals.js';
import type { Cell, Reader } from './program.js';
import { charactersOf, FALSE_KEYS, MISSING_KEYS, respellings, TRUE_KEYS, withOneSigma } from './spellings.js';
import { sqlList, sqlLiteral, sqlName } from './sql-text.js';

const SETTINGS = [
  'unit',
  'decimal',
  'dateOrder',
  'wordsAreMissing',
  'refusesPercent',
  'limitsAreMissing',
  'matchCase',
  'verbatim',
  'pooled',
];
const DIGITS = "'0123456789'";
/** The engine's `ERROR_VALUE`. */
const isError = (key: string): string =>
  `${key} GLOB '#??*[!?]' AND ${key} NOT GLOB '* *' OR ${key} GLOB '#?/?' OR ${key} GLOB '###*' AND ${key} NOT GLOB '*[^#]*' OR ${key} GLOB '[Ee]rr:5[0-9][0-9]'`;
const IS_MISSING = `(key IN ${sqlList(MISSING_KEYS)} OR ${isError('key')})`;

const replaced = (text: string, olds: Iterable<string>, by: string): string =>
  [...olds].reduce((inner, old) => `replace(${inner}, ${sqlLiteral(old)}, '${by}')`, text);
const among = (text: string, forms: string): string => `${text} IN ${sqlList(forms.split('|'))}`;
/** Marks each space, and removes every mark with the space that follows it: one space of a run is left. */
const squeezed = (text: string): string =>
  `replace(replace(replace(${text}, ' ', ' ' || char(9)), char(9) || ' ', ''), char(9), '')`;

/** The engine's pattern of units, as tests of `mark`. */
function isUnit(pattern: string): string {
  const globs = pattern.split('|').flatMap((unit) => {
    if (unit.includes('\\p{Sc}')) return [`[${charactersOf(/\p{Sc}/u).join('')}]`, '[A-Z]$', '[A-Z][A-Z]$'];
    const glob = unit.replace('(?<=\\s)', ' ').replace('\\', '');
    return [glob.replace('?', ''), glob.replace(/(\[\w+\]|.)\?/, '')];
  });
  return [...new Set(globs)]
    .map((glob) => `${glob[0] === ' ' ? "rtrim(tail, '-) ')" : 'mark'} GLOB '${glob}'`)
    .join(' OR ');
}

/** The number that `digits` spell with this decimal mark, or NULL. In `shape` every digit is 0. */
function withDecimal(decimal: string, thousands: string): string {
  const whole = `substr(shape, 1, instr(shape || '${decimal}', '${decimal}') - 1)`;
  return `(SELECT CASE WHEN substr(shape, length(whole) + 2) NOT GLOB '*[^0]*' AND (whole NOT GLOB '*[^0]*'
      OR exponent = '' AND digits GLOB '[1-9]*' AND grouped NOT GLOB '*_0000*' AND (${among("replace(grouped, '_000', '')", '0|00|000')}
        OR whole GLOB '*,000' AND whole NOT GLOB '*,000?*' AND ${among("replace(substr(whole, 1, length(whole) - 4), ',00', '')", '0|00')}))
    THEN CAST('0' || replace(${replaced('digits', `${thousands}'’ `, '')}, ',', '.') || 'e' || (CAST(substr(exponent, 2) AS INTEGER) - 2 * (mark = '%')) AS REAL) END
    FROM (SELECT ${whole} AS whole, ${replaced(`replace(${whole}, '_', '?')`, `${thousands}'’ `, '_')} AS grouped))`;
}

/** Milliseconds from 1970 to the day, or NULL if there is none such. */
const startOf = (month: string, day: string): string =>
  `(SELECT (julianday(iso) - 2440587.5) * 864e5 FROM (SELECT printf('%04d-%02d-%02d', year, ${month}, ${day}) AS iso) WHERE year >= 1000 AND date(iso, '+0 days') = iso)`;

/** Each step adds columns to the one before. The last is the value: '' if missing, NULL if refused. */
const readers = (): Record<Reader, string[]> => ({
  number: [
    "ltrim(substr(text, 1 + (text GLOB '[<>≤≥≦≧]*') + (text GLOB '[<>]=*'))) AS bare",
    `${replaced(`iif(typeof(cell) = 'text' AND length(bare) <= ${LONGEST_NUMBER}, bare, '')`, '−–', '-')} AS signed`,
    `trim(signed, ${replaced('signed', '0123456789', '')}) AS core`,
    `instr(signed, core) - (substr(signed, 1, instr(signed, core)) GLOB '*[.,]?' AND signed NOT GLOB '*kr.[0-9]*') AS start,
    instr(signed, core) + length(core) + (substr(signed, instr(signed, core) + length(core)) GLOB '[.,]*') AS stop`,
    'substr(signed, 1, start - 1) AS head, lower(substr(signed, start, stop - start)) AS body, substr(signed, stop) AS tail',
    `trim(head, '-+( ') || trim(tail, '-) ') AS mark,
    substr(body, 1, instr(body || 'e', 'e') - 1) AS digits, substr(body, instr(body || 'e', 'e')) AS exponent`,
    `replace(head || '0' || tail, mark, '$') AS outline, ${replaced('digits', '123456789', '0')} AS shape`,
    `CASE WHEN core <> '' AND ${among("replace(outline, ' ', '')", '0|-0|+0|0-|(0)|$0|-$0|+$0|$-0|$+0|$0-|$(0)|($0)|0$|-0$|+0$|0$-|(0$)')}
      AND outline NOT GLOB '*0*  *[$-]*' AND outline NOT GLOB '*$*[-+(] *0*' AND outline NOT GLOB '*[-+]  *$*0*' AND digits NOT GLOB '*[ ''’]'
      AND (exponent = '' OR ${among(`rtrim(exponent, ${DIGITS})`, 'e|e-|e+')} AND exponent GLOB '*[0-9]')
      AND (mark IN ('', '%') OR ${isUnit(CURRENCY)}
        OR outline GLOB '*0*$*' AND (${isUnit(MEASURE)}))
    THEN iif(outline GLOB '*[-(]*', -1, 1) END AS sign`,
    `iif(typeof(cell) IN ('integer', 'real'), cell, sign * ${withDecimal('.', ',')}) AS point,
    iif(shape GLOB '*[.,]*', sign * ${withDecimal(',', '.')}, NULL) AS comma`,
    `CASE
    -- A dose of 'none' is zero rather than unknown, so it must not get the mean.
    WHEN ${IS_MISSING} AND text NOT IN ${sqlList(ZERO_WORDS)} THEN ''
    WHEN coalesce(abs(1.0 * point), abs(comma), 9e999) > ${LIMITS.magnitude} THEN iif(wordsAreMissing, '', NULL)
    WHEN limitsAreMissing AND bare <> text THEN ''
    -- Beside 12%, a bare 0.15 is a share, but a bare 15 may be either.
    WHEN wordsAreMissing IS NULL AND iif(mark = '', unit = '%' AND abs(1.0 * coalesce(point, comma)) > 1, mark = '%' AND refusesPercent
      OR unit <> CASE mark ${Array.from(CURRENCY_SIGNS, ([code, sign]) => `WHEN '${code}' THEN '${sign}'`).join(' ')} ELSE mark END) THEN NULL
    ELSE 1.0 * coalesce(iif(decimal = ',', comma, NULL), point, comma) END`,
  ],
  boolean: [
    `CASE WHEN key IN ${sqlList(TRUE_KEYS)} THEN 1 WHEN key IN ${sqlList(FALSE_KEYS)} THEN 0
    WHEN ${IS_MISSING} OR wordsAreMissing THEN '' END`,
  ],
  date: [
    `iif(${among('substr(key, 1, 3)', /\w{3}(\|\w{3})+/.exec(WEEKDAY.source)![0])} AND ${among("substr(ltrim(key, 'abcdefghijklmnopqrstuvwxyz'), 1, instr(ltrim(key, 'abcdefghijklmnopqrstuvwxyz'), ' '))", ' |, |. |., ')},
      substr(key, instr(key, ' ') + 1), key) || iif(instr(key, ':'), '', 't0:00') AS spelled`,
    `rtrim(substr(spelled, 1, instr(spelled, ':') - 1), ${DIGITS}) AS head, ltrim(substr(spelled, instr(spelled, ':')), '0123456789:.,') AS tail`,
    `iif(head GLOB '*[t ]', substr(head, 1, length(head) - 1 - (head GLOB '*, ')), NULL) AS day,
    replace(substr(spelled, length(head) + 1, length(spelled) - length(head) - length(tail)), ',', '.') AS clock,
    ltrim(tail, ' apmzutcg') AS zone, trim(rtrim(tail, '0123456789:+-')) AS half`,
    `${replaced(replaced('day', '123456789', '0'), ['0st', '0nd', '0rd', '0th'], '0#')} AS shape, CAST(clock AS INTEGER) AS hour,
    CAST(substr(clock, instr(clock, ':') + 1) AS INTEGER) AS minute, CAST(substr(clock, instr(clock, ':') + 4) AS REAL) AS second,
    CAST(ltrim(day, 'abcdefghijklmnopqrstuvwxyz-. ') AS INTEGER) AS one, substr(day, length(rtrim(day, ${DIGITS})) + 1) AS three,
    CAST(ltrim(ltrim(day, ${DIGITS}), '-/.') AS INTEGER) AS two`,
    `trim(shape, '0#-/., ') AS name, CASE WHEN hour <= 24 AND minute < 60 AND second < 61 AND day NOT GLOB '*#*'
      AND ${among(`rtrim(replace(${replaced('clock', '123456789', '0')}, '.0', '.') || iif(instr(clock, '.'), '', '.'), '0')`, '0:00.|00:00.|0:00:00.|00:00:00.')} AND clock NOT GLOB '*.'
      AND ${among(`ltrim(iif(half GLOB '[ap]m*', substr(half, 3), half))`, '|z|utc|gmt')} AND ${among(replaced("replace(zone, '-', '+')", '123456789', '0'), '|+00|+0000|+00:00')}
    THEN ((iif(half GLOB '[ap]m*', hour % 12 + 12 * (half GLOB 'p*'), hour) * 60 + minute
      - iif(zone GLOB '-*', -1, 1) * (substr(zone, 2, 2) * 60 + substr(replace(zone, ':', ''), 4))) * 60 + second) * 1000 END AS time`,
    // In a form, y is a year, m a month's name, 0 one or two digits, and # the end of an ordinal.
    `replace(replace(replace(shape || iif(shape GLOB '0*[^0]00' AND shape NOT GLOB '0000*', '00', ''), name, 'm'), '0000', 'y'), '00', '0') AS form,
    iif(shape GLOB '0000*', one, three + iif(length(three) = 4, 0, iif(three < '69', 2000, 1900))) AS year,
    CASE WHEN name = '' THEN two WHEN name GLOB '???*' AND name NOT GLOB '* *' AND instr(' ${MONTHS.join(' ')}', ' ' || name)
      THEN (instr('${MONTHS.map((month) => month.slice(0, 3)).join('')}', substr(name, 1, 3)) + 2) / 3 END AS month`,
    `${among('form', '0/0/y|0-0-y')} OR form = '0.0.y' AND (length(three) = 4 OR length(day) = 8) AS has_order`,
    `${startOf(
      'month',
      `CASE WHEN ${among('form', 'y-0-0|y/0/0|y.0.0|y-m-0|y/m/0|y.m.0')} THEN three
      WHEN ${among('form', 'm y|m-y|m. y')} OR shape = '0000-00' AND year BETWEEN 1900 AND 2099 THEN 1
      WHEN has_order OR ${among("replace(replace(form, '0#', '0'), 'm.', 'm')", '0 m y|0 m, y|0-m-y|0/m/y|0my|m 0 y|m 0, y|m-0-y')} OR form IN ('0. m y', '0. m. y') THEN one END`,
    )} AS dmy,
    iif(has_order, ${startOf('one', 'two')}, NULL) AS mdy`,
    `CASE WHEN ${IS_MISSING} THEN '' WHEN length(text) > ${LONGEST_DATE} THEN NULL
    WHEN dmy <> mdy AND dateOrder IS NULL AND NOT (form = '0.0.y' AND key GLOB '[0-9]*') THEN NULL
    ELSE (coalesce(iif(dateOrder = 'mdy', mdy, NULL), dmy, mdy) + time) / 864e5 END`,
  ],
  time: [
    "iif(key GLOB '*[ap]m', substr(key, -2), '') AS half, CAST(key AS INTEGER) AS hour",
    "replace(rtrim(substr(substr(key, 1, length(key) - length(half)), instr(key, ':') + 1)), ',', '.') AS rest",
    `CASE WHEN ${IS_MISSING} THEN ''
    WHEN (key GLOB '[0-9]:*' OR key GLOB '[0-9][0-9]:*') AND hour <= 24 AND (rest GLOB '[0-5][0-9]' OR rest GLOB '[0-5][0-9]:[0-5][0-9]'
      OR rest GLOB '[0-5][0-9]:[0-5][0-9].?*' AND substr(rest, 7) NOT GLOB '*[^0-9]*')
    THEN iif(half = '', hour, hour % 12 + 12 * (half = 'pm')) + substr(rest, 1, 2) / 60.0 + substr(rest, 4) / 3600.0 END`,
  ],
  level: [
    `iif(matchCase AND key NOT IN ${sqlList(MISSING_KEYS)}, ${squeezed('text')}, key) AS whole`,
    "substr(whole, 1, length(whole) - (verbatim IS NULL AND whole GLOB '?*.')) AS level",
    `replace(level, ',', '.') AS code, level IN ${sqlList(MISSING_MARKS)} OR ${isError('level')} AS is_mark`,
    // Spreadsheets rewrite the code 007 as 7, and 2 as 2.0. Only text that is wholly a number equals its own cast.
    `coalesce((SELECT target FROM logitlab_aliases WHERE owner = slot AND spelling = level),
    CASE WHEN CAST(code AS NUMERIC) = code AND level NOT GLOB '*[eE ]*'
      AND (level NOT GLOB '*[.,]*' OR level GLOB '*[0-9][.,]0' OR level GLOB '*[0-9][.,]00' OR level GLOB '*[0-9].*[1-9]')
      THEN (SELECT target FROM logitlab_aliases WHERE owner = slot AND spelling = code + 0) END,
    (SELECT target FROM logitlab_aliases WHERE owner = slot AND spelling = '' AND is_mark), iif(pooled AND NOT is_mark, ${sqlLiteral(OTHER_LEVEL)}, ''))`,
  ],
  words: [
    "substr(key, 1, length(key) - (key GLOB '?*.')) AS said",
    `iif(said IN ${sqlList(MISSING_MARKS)} OR ${isError('said')}, '', ' ' || said || ' ')`,
  ],
});

/** Steps of a WITH clause, from logitlab_rows to logitlab_inputs, which holds the cells' values as x0, x1 and so on. */
export function sqlReader(cells: Cell[]): string {
  if (cells.length === 0) return 'logitlab_inputs AS (SELECT logitlab_row FROM logitlab_rows)';
  const table = (name: string, rows: string[]): string => bracketed(`${name} AS (VALUES`, [rows.join(',\n')], ')');
  const columns = cells.map(({ reader, settings }, at) => {
    const own = new Map(settings.filter((setting): setting is [string, string | true] => !Array.isArray(setting[1])));
    return sqlList([at, reader, ...SETTINGS.map((field) => own.get(field))]);
  });
  const aliases = cells.flatMap((cell, at) =>
    cell.aliases.map(([key, label]) => sqlList([at, typeof key === 'string' ? withOneSigma(key) : key, label])),
  );
  const steps = readers();
  const used = [...new Set(cells.map(({ reader }) => reader))];
  // An OFFSET keeps SQLite from merging the steps, which would work each expression out many times.
  const chainOf = (reader: Reader): string[] =>
    steps[reader].map((step, at) => {
      const from = at === 0 ? `logitlab_keys WHERE reader = '${reader}'` : `logitlab_${reader}_${at}`;
      if (at === steps[reader].length - 1)
        return `logitlab_${reader} AS (SELECT logitlab_row, slot,\n    ${step} AS value\n  FROM ${from})`;
      return `logitlab_${reader}_${at + 1} AS (SELECT *,\n    ${step}\n  FROM ${from} LIMIT -1 OFFSET 0)`;
    });
  // A name may hold a line break, which `bracketed` would indent.
  const picks = cells.map(({ input }, at) => `WHEN ${at} THEN data.${sqlName(input.name)}`);
  const values = cells.map(({ input }, at) => {
    const value =
      'missingCodes' in input && input.missingCodes
        ? `iif(value IN ${sqlList(input.missingCodes)}, '', value)`
        : 'value';
    return `max(${value}) FILTER (WHERE slot = ${at}) AS x${at},`;
  });
  return [
    table(`logitlab_columns(slot, reader, ${SETTINGS.join(', ')})`, columns),
    'logitlab_ascii(code) AS (SELECT 33 UNION ALL SELECT code + 1 FROM logitlab_ascii WHERE code < 126)',
    // Full-width characters are narrowed first. Their `lowers` is NULL.
    `logitlab_respellings(step, old, new, lowers) AS MATERIALIZED (SELECT -code, char(code + 0xFEE0), char(code), NULL FROM logitlab_ascii
  UNION ALL SELECT * FROM (VALUES ${respellings(cells)
    .map((each, step) => sqlList([step, ...each]))
    .join(', ')}))`,
    ...(used.includes('level')
      ? [table('logitlab_aliases(owner, spelling, target)', [...aliases, '(NULL, NULL, NULL)'])]
      : []),
    `logitlab_cells AS (SELECT logitlab_row, logitlab_columns.*, CASE logitlab_columns.slot
  ${picks.join('\n  ')}
  END AS cell
  FROM logitlab_rows AS data, logitlab_columns LIMIT -1 OFFSET 0)`,
    `logitlab_written AS (SELECT *, trim(CASE
    WHEN typeof(cell) = 'real' AND cell = CAST(cell AS INTEGER) THEN CAST(cell AS INTEGER)
    WHEN cell GLOB '*[^ -~]*' THEN (WITH RECURSIVE respelled(done, text) AS (SELECT -128, cell UNION ALL
      SELECT step, replace(text, old, new) FROM respelled JOIN logitlab_respellings ON step = (SELECT min(step) FROM logitlab_respellings
        WHERE step > done AND instr(text, old) AND iif(lowers IS NULL, verbatim IS NULL, NOT lowers OR matchCase IS NULL AND reader IN ('level', 'words'))))
      SELECT text FROM respelled ORDER BY done DESC LIMIT 1)
    ELSE coalesce(cell, '') END) AS written
  FROM logitlab_cells LIMIT -1 OFFSET 0)`,
    // An apostrophe before a sign only keeps a spreadsheet from running the cell.
    `logitlab_texts AS (SELECT *, iif(written GLOB '''*' AND ltrim(substr(written, 2)) GLOB '[=+@-]*', ltrim(substr(written, 2)), written) AS text
  FROM logitlab_written LIMIT -1 OFFSET 0)`,
    `logitlab_keys AS MATERIALIZED (SELECT *, lower(${squeezed('text')}) AS key FROM logitlab_texts)`,
    ...used.flatMap(chainOf),
    `${bracketed('logitlab_inputs AS (SELECT', values, '  logitlab_row')}
  FROM (${used.map((reader) => `SELECT * FROM logitlab_${reader}`).join(' UNION ALL ')}) GROUP BY logitlab_row)`,
  ].join(',\n');
}
