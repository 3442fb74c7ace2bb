import { expect, test } from 'vitest';
import { Mentions } from '../../../src/extension/code/mentions.js';
import { Vocabulary } from '../../../src/extension/code/vocabulary.js';

const NAMES = ['MonthlyCharges', 'mean radius', 'tenure', 'age', 'name', 'x', 'y1', 'plan=gold', 'it\'s "odd"\\\n'];
const vocabulary = new Vocabulary('Churn', ['/models/churn.logit.json', '/data/churn.csv']);
for (const name of NAMES) vocabulary.add(name);

function found(language, source) {
  const lines = source.split('\n');
  const mentions = new Mentions({ language, lineCount: lines.length, lineAt: (line) => lines[line] }, vocabulary);
  return lines.flatMap((_, line) => mentions.on(line).map(({ name }) => name));
}

test.each([
  ['typescript', 'row.MonthlyCharges + row["tenure"] + row?.name', ['MonthlyCharges', 'tenure', 'name']],
  ['javascript', 'f({ monthlyCharges: 1, "plan=gold": 1 })', ['MonthlyCharges', 'plan=gold']],
  ['javascript', 'say(`${row.mean_radius} mm`)', ['mean radius']],
  ['javascript', String.raw`row.MonthlyCharges + row['it\'s "odd"\\\n']`, ['MonthlyCharges', NAMES.at(-1)]],
  ['python', 'df[["mean radius", \'age\']].assign(tenure=1)', ['mean radius', 'age', 'tenure']],
  ['python', 'print(f"{row[\'tenure\']} and {row.age}", row["name"])', ['tenure', 'age', 'name']],
  ['python', 'd = read_csv("data/churn.csv")\nd["x"]', ['x']],
  ['r', 'glm(Churn ~ tenure + mean.radius + `plan=gold`)', ['tenure', 'mean radius', 'plan=gold']],
  ['r', 'd$tenure + d$age', ['tenure', 'age']],
  ['sql', 'SELECT TENURE, t."mean radius", [age] FROM t', ['tenure', 'mean radius', 'age']],
])('%s: %s', (language, source, names) => expect(found(language, source)).toEqual(names));

test.each([
  ['typescript', 'point.x + point.y1 + user.name + user["name"]'],
  ['typescript', 'const label = person.age + person.name;'],
  ['typescript', '// row.MonthlyCharges\n/* row.MonthlyCharges */ const MonthlyCharges = 1;'],
  ['python', 'plot(x=1, name="x")  # "mean radius"'],
  ['sql', 'SELECT name, x FROM users -- MonthlyCharges'],
])('quiet in unrelated %s: %s', (language, source) => expect(found(language, source)).toEqual([]));

test("another object's everyday property is no column, even beside the model's", () => {
  expect(found('typescript', 'row.MonthlyCharges + file.name')).toEqual(['MonthlyCharges']);
  expect(found('r', 'd$MonthlyCharges; sapply(d, function(x) x)')).toEqual(['MonthlyCharges']);
});

test('a hover reads the same few lines in a file of any length', () => {
  const read = new Set();
  const lineAt = (line) => (read.add(line), 'row.MonthlyCharges');
  expect(new Mentions({ language: 'typescript', lineCount: 1e6, lineAt }, vocabulary).on(5e5)).toHaveLength(1);
  expect(read.size).toBeLessThan(100);
});
