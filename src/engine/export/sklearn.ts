import type { Model } from '../model/model.js';
import { bracketed, listLiteral, paragraphs, quoted } from './literals.js';
import { INDENT, PYTHON_GAP, PYTHON_IMPORTS, pythonInputs, pythonReader } from './python-reader.js';
import { PYTHON } from './python.js';
import { caveatComments, MISMATCH, refitOf, version1Split, type Refit } from './refit.js';

const READING = `def read_rows(path):
    """The last ROWS rows that are not blank, which leaves out a header and any title."""
    with open(path, "rb") as file:
        unpacked = gzip.open if file.read(2) == b"\\x1f\\x8b" else open
    with unpacked(path, "rb") as file:
        start = file.read(3)
    marks = {b"\\xef\\xbb\\xbf": "utf-8-sig", b"\\xff\\xfe": "utf-16", b"\\xfe\\xff": "utf-16"}
    encoding = marks.get(start) or marks.get(start[:2]) or ENCODING
    for delimiter in DELIMITERS:
        with unpacked(path, "rt", newline="", encoding=encoding) as file:
            records = csv.reader(file, delimiter=delimiter, quotechar=QUOTE or None, skipinitialspace=True)
            rows = [row for row in records if "".join(row).strip(_BLANKS)][-ROWS:]
        if len(rows) == ROWS and any(len(row) in (COLUMNS, COLUMNS + 1) for row in rows):
            return [row + [""] * (COLUMNS - len(row)) for row in rows]
    sys.exit(MISMATCH)


def read(row, columns):
    return [_read(row[PLACES[column["name"]]], column) for column in columns]


def label(row):
    """The index of the class, or -1."""
    meanings = read(row, TARGET)
    for meaning, classes in zip(meanings, CLASS_MEANINGS):
        if meaning is not None and meaning in classes:
            return classes.index(meaning)
    return 0 if ONE_AGAINST_REST and meanings[0] != "(missing)" else -1


rows = read_rows(sys.argv[1] if len(sys.argv) > 1 else DATA)
CLASS_MEANINGS = [[_read(name, column) for name in CLASSES] for column in TARGET]
given = np.array([next(filter(None, read(row, WEIGHTS)), 0) if WEIGHTS else 1 for row in rows])
labels = np.where(given == 0, -1, [label(row) for row in rows])`;

const PREPARATION = `if train.sum() != TRAINING_ROWS or min(labels[train]) < 0:
    sys.exit(MISMATCH)

y, weight = labels[train], given[train]
if BALANCED:
    weight = weight / np.bincount(y, weight)[y]
weight = weight / weight.mean()

names, formulas, factors, their_means, their_weights = zip(*FEATURES)
values = (read(rows[at], INPUTS) for at in np.flatnonzero(train))
X = np.array([[formula(x) for formula in formulas] for x in values], dtype=float)
means = weight @ X / len(y)
scales = np.sqrt(weight @ (X - means) ** 2 / len(y))
if not np.all(np.abs(means - their_means) <= 1e-6 * scales):
    sys.exit(MISMATCH)`;

const COMPARISON = `weights = model.coef_ / scales
intercepts = model.intercept_ - weights @ means
print("(intercept)", intercepts)
for name, row in zip(names, weights.T):
    if row.any():
        print(ascii(name), row)

scores = X @ np.array(their_weights) + INTERCEPTS
theirs = softmax(scores if len(CLASSES) > 2 else np.column_stack([0 * y, scores]), axis=1)
print("Largest difference from Logit Lab's probabilities:", np.abs(model.predict_proba(Z) - theirs).max())`;

/** A Python script that fits the same model to the same rows. */
export function sklearnScript(model: Model): string {
  const refit = refitOf(model, PYTHON);
  const { lambda, l1Ratio } = model.fit;
  const factors = lambda > 0 ? refit.features.map(({ factor }) => factor) : [];
  const hasFactors = factors.some((factor) => factor !== 1);
  // Shrinking a column raises its penalty, but by different amounts under L1 and L2.
  const scalable = Number.isInteger(l1Ratio) && !factors.includes(0);
  const caveats = [...refit.caveats];
  if (hasFactors && !scalable) caveats.push('scikit-learn cannot express these penalty factors, so they are ignored.');
  if (refit.groups.levels || refit.groups.classes) caveats.push('scikit-learn has no grouped penalty.');

  const rescale = `scales *= np.array(factors) ** ${l1Ratio === 1 ? 1 : 0.5}  # A smaller column pays a larger penalty.\n`;
  return paragraphs(
    [
      `# Refits a Logit Lab model with scikit-learn, on the same rows and at the same strength.
# Usage: python this_script.py [DATA]${refit.conversion}
# Predicts ${quoted(model.target)}.${caveatComments(caveats)}
import csv
import gzip
${PYTHON_IMPORTS}
import sys

import numpy as np
import sklearn
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

if tuple(map(int, sklearn.__version__.split(".")[:2])) < (1, 8):
    sys.exit("This script needs scikit-learn 1.8 or later.")`,
      ...pythonReader(Object.values(refit.cells).flat()),
      constants(model, refit),
      READING,
      `${trainingRows(model)}
${PREPARATION}

${hasFactors && scalable ? rescale : ''}Z = (X - means) / scales
model = LogisticRegression(
    C=${lambda === 0 ? 'np.inf' : `1 / (len(y) * ${lambda})`},
    l1_ratio=${lambda === 0 ? 0 : l1Ratio},
    ${solverArguments(model, refit.features.length)},
    tol=1e-9,
    max_iter=100_000,
    random_state=0,
).fit(Z, y, sample_weight=weight)

${COMPARISON}`,
    ],
    PYTHON_GAP,
  );
}

function solverArguments({ fit: { lambda, l1Ratio, trainRows }, intercepts }: Model, features: number): string {
  if (lambda * l1Ratio === 0)
    return `solver="${features * intercepts.length <= 2000 ? 'newton-cholesky' : 'newton-cg'}"`;
  // SAGA takes minutes on a wide table. LIBLINEAR penalizes the intercept, but hardly at all at this scaling.
  const suitsLiblinear = features > trainRows && l1Ratio === 1 && intercepts.length === 1;
  return suitsLiblinear ? 'solver="liblinear",\n    intercept_scaling=1e4' : 'solver="saga"';
}

function trainingRows(model: Model): string {
  const { heldOut } = model.data;
  if (heldOut !== undefined) {
    return `# Each digit marks which of four rows were not trained on.\nHELD_OUT = "${heldOut}"
train = np.array([not int(HELD_OUT[at // 4], 16) >> at % 4 & 1 for at in range(ROWS)])`;
  }
  const { fraction, order } = version1Split(model);
  const complete = '\ntrain &= [None not in read(row, INPUTS) for row in rows]';
  return `# The first rows of each class, in this order of the labelled rows, were held out.
ORDER = np.array(${listLiteral(order)}, dtype=int)
train = labels >= 0
order = np.flatnonzero(train)[ORDER[ORDER < train.sum()]]
for own in (order[labels[order] == k] for k in range(len(CLASSES))):
    train[own[: max(0, min(int(${fraction} * len(own) + 0.5), len(own) - 2))]] = False${model.options.missing === 'drop' ? complete : ''}`;
}

function constants({ options, data, fit, classes, intercepts }: Model, refit: Refit): string {
  const features = refit.features.map(
    ({ name, code, factor, mean, weights }) =>
      `(${quoted(name)}, lambda x: ${code}, ${factor}, ${mean}, ${listLiteral(weights)}),`,
  );
  const names = new Set(Object.values(refit.cells).flatMap((cells) => cells.map(({ input }) => input.name)));
  return `DATA = ${quoted(refit.file)}
ENCODING = ${quoted(refit.encoding)}
DELIMITERS = ${listLiteral(refit.delimiters)}
QUOTE = ${quoted(refit.quote)}
ROWS, COLUMNS, TRAINING_ROWS = ${data.rows}, ${data.columns.length}, ${fit.trainRows}
CLASSES = ${listLiteral(classes)}
ONE_AGAINST_REST, BALANCED = ${refit.oneAgainstRest ? 'True' : 'False'}, ${options.balanced ? 'True' : 'False'}
PLACES = {${Array.from(names, (name) => `${quoted(name)}: ${refit.placeOf(name)}`).join(', ')}}
${Object.entries(refit.cells)
  .map(([name, cells]) => pythonInputs(name, cells))
  .join('\n')}
# Name, formula over what INPUTS read, and penalty factor; then Logit Lab's mean and weights, for comparison only.
${bracketed('FEATURES = [', features, ']', INDENT)}
INTERCEPTS = ${listLiteral(intercepts)}
MISMATCH = ${quoted(MISMATCH)}`;
}
