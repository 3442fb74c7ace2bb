import { REWRITTEN_NUMBER } from '../../table/levels.js';
import { LIMITS } from '../../table/limits.js';
import { ZERO_WORDS } from '../../table/words.js';
import type { Model } from '../model.js';
import { bracketed, listLiteral, literal, paragraphs, quoted } from './literals.js';
import { PYTHON_GAP, pythonReaders, truth } from './python-readers.js';
import { BLANKS, levelEntries, MISSING_KEYS, termsOf, type TextTerm } from './terms.js';

const INDENT = '    ';

const LOG_ODDS = String.raw`def _log_odds(row):
    scores = list(_INTERCEPTS)
    for name, reader, percent, lenient, fill, weights in _NUMBERS:
        value = row[name]
        key = _key(value)
        # A dose of "none" is zero rather than unknown, so it must not get the mean.
        is_zero = reader.__name__ == "_number" and _tidy(value) in ${listLiteral(ZERO_WORDS)}
        if (lenient and not re.search("[0-9]", key)) or (key in _MISSING and not is_zero):
            number = fill
        else:
            number = _share(value, reader, lenient) if percent else reader(value)
        if number is None or abs(number) > ${LIMITS.magnitude}:
            raise ValueError(f"Cannot read {value!r} in the column {name!r}.")
        for k, weight in enumerate(weights):
            scores[k] += weight * number
    for name, match_case, levels in _TEXTS:
        for k, weight in enumerate(_level_weights(row[name], match_case, levels)):
            scores[k] += weight
    return scores


def _share(value, reader, lenient):
    """12% or 0.12. A bare 12 could mean either 12% or 1200%."""
    found = re.match("(.*[0-9]) ?%$", _key(value))
    number = reader(found[1] if found else value)
    if found and number is not None:
        return number / 100
    return number if lenient or abs(number or 0) <= 1 else None


def _tidy(value):
    return re.sub(${quoted(`[${BLANKS}]+`)}, " ", unicodedata.normalize("NFC", str(value))).strip(" ") if _key(value) else ""


def _level_weights(value, match_case, levels):
    if _is_number(value):
        return levels.get(float(value), [])
    text = _tidy(value)
    key = text if match_case and text.lower() not in _MISSING else text.lower()
    # Spreadsheets rewrite the code 007 as 7, and 2 as 2.0.
    if key not in levels and re.match(r"${REWRITTEN_NUMBER.source}", key):
        key = float(key.replace(",", "."))
    return levels.get(key, [])`;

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
    ({ name, kind, percent, lenient, fill, weights }) =>
      `(${quoted(name)}, _${kind}, ${truth(percent)}, ${truth(lenient)}, ${fill}, ${listLiteral(weights)})`,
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
import numbers
import re
import unicodedata

CLASSES = ${listLiteral(model.classes)}`,
      model.classes.length === 2 ? TWO_CLASSES : SEVERAL_CLASSES,
      LOG_ODDS,
      ...pythonReaders(terms.uses, model.data.decimal),
      `_MISSING = set(${listLiteral(MISSING_KEYS)})

_INTERCEPTS = ${listLiteral(model.intercepts)}

# The column, its reader, whether it holds percentages, whether words in it are missing values,
# the value that replaces a missing one, and the weights.
_NUMBERS = ${bracketed('[', numbers, ']', INDENT)}

# The column, whether letter case counts in it, and the weights of its levels.
_TEXTS = ${bracketed('[', terms.texts.map(textItem), ']', INDENT)}`,
    ],
    PYTHON_GAP,
  );
}

function textItem(term: TextTerm): string {
  const entries = levelEntries(term).map(([key, weights]) => `${literal(key)}: ${listLiteral(weights)}`);
  return bracketed(`(${quoted(term.name)}, ${truth(term.matchCase)}, {`, entries, '})', INDENT);
}
