import { MISSING_MARKS } from '../../table/words.js';
import type { Model } from '../model.js';
import { bracketed, listLiteral, paragraphs, quoted } from './literals.js';
import { PYTHON_GAP, pythonReaders, truth } from './python-readers.js';
import { caveatComments, MISMATCH, refitOf, type Refit } from './refit.js';

const READING = `def read_cells(path):
    """The last ROWS rows that are not blank, which leaves out a header and any title."""
    for delimiter in DELIMITERS:
        with open(path, newline="", encoding=ENCODING) as file:
            records = csv.reader(file, delimiter=delimiter, skipinitialspace=True)
            rows = [row for row in records if any(map(_key, row))][-ROWS:]
        if len(rows) == ROWS and any(len(row) in (COLUMNS, COLUMNS + 1) for row in rows):
            return [row + [""] * (COLUMNS - len(row)) for row in rows], delimiter
    sys.exit(MISMATCH)


def values(position, reader):
    """NaN where a value is missing."""
    texts = (row[position] if delimiter == "," else row[position].replace(",", ".") for row in cells)
    return np.array([reader(text) for text in texts], dtype=float)


def holds(position, keys):
    return np.array([_key(row[position]) in keys for row in cells])


def label(text):
    """The index of the class, or -1."""
    for meaning in (_key, _number, _boolean):
        meanings = [meaning(key) for key in CLASSES]
        if meaning(text) is not None and meaning(text) in meanings:
            return meanings.index(meaning(text))
    return 0 if ONE_AGAINST_REST and _key(text) not in ${listLiteral(MISSING_MARKS)} else -1`;

const SPLIT = `def scramble(value):
    value &= 0xFFFFFFFF
    value = (value ^ value >> 16) * 0x21F0AAAD & 0xFFFFFFFF
    value = (value ^ value >> 15) * 0x735A2D97 & 0xFFFFFFFF
    return value ^ value >> 15


def training_rows(labels):
    """Logit Lab's stratified split, drawn by the same generator."""
    order = [row for row, k in enumerate(labels) if k >= 0]
    counts = np.bincount(labels[order], minlength=len(CLASSES))
    quotas = np.minimum(np.floor(TEST_FRACTION * counts + 0.5), counts - 2)
    state = scramble(scramble(SEED) + 1)
    keep = labels >= 0
    for i in range(len(order)):
        state += 0x9E3779B9
        other = i + math.floor(scramble(state) / 2**32 * (len(order) - i))
        order[i], order[other] = order[other], order[i]
        keep[order[i]] = quotas[labels[order[i]]] <= 0
        quotas[labels[order[i]]] -= 1
    return keep`;

const PREPARATION = `cells, delimiter = read_cells(sys.argv[1] if len(sys.argv) > 1 else DATA)
given = np.ones(ROWS) if WEIGHTS is None else values(WEIGHTS, lambda text: _number(text) or _boolean(text))
labels = np.where(given == 0, -1, [label(row[TARGET]) for row in cells])
train = training_rows(labels)
for position, how in REQUIRED:
    train &= ~(np.isnan(values(position, how)) if callable(how) else holds(position, how))
if train.sum() != TRAINING_ROWS:
    sys.exit(MISMATCH)

y, weight = labels[train], given[train]
if BALANCED:
    weight = weight / np.bincount(y, weight)[y]
weight = weight / weight.mean()

names, positions, hows, factors, their_means, their_weights = zip(*FEATURES)
X = np.column_stack([(values if callable(how) else holds)(at, how)[train] for at, how in zip(positions, hows)]).astype(float)
means = weight @ np.nan_to_num(X) / (weight @ ~np.isnan(X))
X = np.where(np.isnan(X), means, X)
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
  const refit = refitOf(model);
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
# Usage: python this_script.py [DATA]
# Predicts ${quoted(model.target)}.${caveatComments(caveats)}
import csv
import datetime
import math
import numbers
import re
import sys

import numpy as np
import sklearn
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

if tuple(map(int, sklearn.__version__.split(".")[:2])) < (1, 8):
    sys.exit("This script needs scikit-learn 1.8 or later.")`,
      ...pythonReaders(() => true),
      constants(model, refit),
      READING,
      SPLIT,
      `${PREPARATION}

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

function constants({ options, data, fit, intercepts }: Model, refit: Refit): string {
  const how = (kind: string, keys: string[]): string => (kind === 'text' ? listLiteral(keys) : `_${kind}`);
  const features = refit.features.map(
    ({ name, position, kind, keys, factor, mean, weights }) =>
      `(${quoted(name)}, ${position}, ${how(kind, keys)}, ${factor}, ${mean}, ${listLiteral(weights)})`,
  );
  const required = refit.required.map(({ position, kind, missing }) => `(${position}, ${how(kind, missing)})`);
  return `DATA = ${quoted(refit.file)}
ENCODING = ${quoted(options.encoding ?? 'utf-8-sig')}
DELIMITERS = ${listLiteral(refit.delimiters)}
ROWS, COLUMNS, TRAINING_ROWS = ${data.rows}, ${data.columns.length}, ${fit.trainRows}
TEST_FRACTION, SEED = ${refit.testFraction}, ${options.seed}
# Columns are given by their place in the file, from 0.
TARGET, WEIGHTS = ${refit.target}, ${refit.weights ?? 'None'}
CLASSES = ${listLiteral(refit.classKeys)}
ONE_AGAINST_REST, BALANCED = ${truth(refit.oneAgainstRest)}, ${truth(options.balanced)}
# A row is dropped if one of these columns is missing: the column, and its reader or missing marks.
REQUIRED = ${bracketed('[', required, ']', '    ')}
# Name, column, reader or level, and penalty factor; then Logit Lab's mean and weights, for comparison only.
FEATURES = ${bracketed('[', features, ']', '    ')}
INTERCEPTS = ${listLiteral(intercepts)}
MISMATCH = ${quoted(MISMATCH)}`;
}
