import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { exportModel } from '../../../src/engine/export/index.js';

const NODE = `
import { readFileSync } from 'node:fs';
import { CLASSES, predict, predictProbability } from './scorer.mjs';
console.log(JSON.stringify(JSON.parse(readFileSync(0, 'utf8')).map((row) => {
  try {
    const p = predictProbability(row);
    return [predict(row), ...(CLASSES.length === 2 ? [p] : CLASSES.map((label) => p[label]))];
  } catch {
    return null;
  }
})));`;

const PYTHON = `
import json, sys
from scorer import CLASSES, predict, predict_probability
def score(row):
    try:
        p = predict_probability(row)
    except (KeyError, ValueError):
        return None
    return [predict(row)] + ([p] if len(CLASSES) == 2 else [p[label] for label in CLASSES])
print(json.dumps([score(row) for row in json.load(sys.stdin)]))`;

const SQLITE = `
import itertools, json, sqlite3, sys
def score(names, rows):
    db = sqlite3.connect(':memory:')
    db.execute('CREATE TABLE data (%s)' % ', '.join('"%s"' % name.replace('"', '""') for name in names))
    db.executemany('INSERT INTO data VALUES (%s)' % ', '.join('?' * len(names)), [list(row.values()) for row in rows])
    try:
        cursor = db.execute(open('scorer.sql', encoding='utf-8', newline='').read())
    except sqlite3.OperationalError as error:
        if 'no such column: data.' in str(error):
            return [None] * len(rows)
        raise
    first = [column[0] for column in cursor.description].index('prediction')
    return [row[first:] if any(result is not None for result in row[first:]) else None for row in cursor]
tables = itertools.groupby(json.load(sys.stdin), list)
print(json.dumps([result for names, rows in tables for result in score(names, list(rows))]))`;

const node = [process.execPath, '--input-type=module', '-e', NODE];
const INTERPRETERS = {
  typescript: ['scorer.mjs', node],
  javascript: ['scorer.mjs', node],
  python: ['scorer.py', ['python3', '-X', 'utf8', '-W', 'error::SyntaxWarning', '-c', PYTHON]],
  sql: ['scorer.sql', ['python3', '-X', 'utf8', '-c', SQLITE]],
};

export const SCORER_FORMATS = Object.keys(INTERPRETERS);

/** Runs an exported scorer. For each row: the class and the probabilities, or null where it refused the row. */
export function runScorer(folder, model, format, rows) {
  const [file, [program, ...args]] = INTERPRETERS[format];
  const code = exportModel(model, format);
  writeFileSync(join(folder, file), format === 'typescript' ? transformSync(code, { loader: 'ts' }).code : code);
  // A zone other than UTC would show a scorer that reads dates as local times.
  const env = { ...process.env, TZ: 'Asia/Kolkata' };
  return JSON.parse(execFileSync(program, args, { cwd: folder, env, input: JSON.stringify(rows), encoding: 'utf8' }));
}
