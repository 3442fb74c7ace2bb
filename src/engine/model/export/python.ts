import { LIMITS } from '../../table/limits.js';
import type { Model } from '../model.js';
import { bracketed, listLiteral, literal, paragraphs, quoted } from './literals.js';
import { PYTHON_GAP, pythonReaders } from './python-readers.js';
import { MISSING_KEYS, termsOf, type TextTerm } from './terms.js';

const INDENT = '    ';

const LOG_ODDS = `def _log_odds(row):
    scores = list(_INTERCEPTS)
    for name, reader, fill, weights in _NUMBERS:
        value = row[name]
        number = fill if _key(value) in _MISSING else reader(value)
        if number is None or abs(number) > ${LIMITS.magnitude}:
            raise ValueError(f"Cannot read {value!r} in the column {name!r}.")
        for k, weight in enumerate(weights):
            scores[k] += weight * number
    for name, levels in _TEXTS:
        value = row[name]
        for k, weight in enumerate(levels.get(float(value) if _is_number(value) else _key(value), [])):
            scores[k] += weight
    return scores`;

const TWO_CLASSES = `def predict_probability(row):
    """The probability of the positive class, which is the last of CLASSES."""
    score = _log_odds(row)[0]
    return 1 / (1 + math.exp(-score)) if score > -700 else math.exp(score)


def predict(row):
    return CLASSES[1 if predict_probability(row) >= 0.5 else 0]`;

const SEVERAL_CLASSES = `def predict_probability(row):
    """The probability of each class."""
    scores = _log_odds(row)
    odds = [math.exp(score - max(scores)) for score in scores]
    return {label: value / sum(odds) for label, value in zip(CLASSES, odds)}


def predict(row):
    scores = _log_odds(row)
    return CLASSES[scores.index(max(scores))]`;

/** A Python module that scores one row. */
export function pythonScorer(model: Model): string {
  const terms = termsOf(model);
  const numbers = terms.numbers.map(
    ({ name, kind, fill, weights }) => `(${quoted(name)}, _${kind}, ${fill}, ${listLiteral(weights)})`,
  );
  return paragraphs(
    [
      // Python takes "coding: x" in its first two lines as an order, so the target's name comes later.
      `# Exported from Logit Lab. It needs only the standard library.
#
# Predicts ${quoted(model.target)}.
# A row is a mapping keyed by column name. A missing value is None, NaN, "" or a mark such as "NA".
# An absent column, or a value that cannot be read, raises an error. A level that is not listed adds nothing.
${terms.uses('date') ? 'import datetime\n' : ''}import math
import numbers${terms.uses('date') || terms.uses('number') ? '\nimport re' : ''}

CLASSES = ${listLiteral(model.classes)}`,
      model.classes.length === 2 ? TWO_CLASSES : SEVERAL_CLASSES,
      LOG_ODDS,
      ...pythonReaders(terms.uses, model.data.decimal),
      `_MISSING = set(${listLiteral(MISSING_KEYS)})

_INTERCEPTS = ${listLiteral(model.intercepts)}

# The column, its reader, the value that replaces a missing one, and the weights.
_NUMBERS = ${bracketed('[', numbers, ']', INDENT)}

_TEXTS = ${bracketed('[', terms.texts.map(textItem), ']', INDENT)}`,
    ],
    PYTHON_GAP,
  );
}

function textItem({ name, levels }: TextTerm): string {
  const entries = levels.flatMap(({ keys, weights }) => keys.map((key) => `${literal(key)}: ${listLiteral(weights)}`));
  return bracketed(`(${quoted(name)}, {`, entries, '})', INDENT);
}
