import { DEFAULT_THRESHOLD, type Model } from '../model/model.js';
import { bracketed, listLiteral, paragraphs, quoted } from './literals.js';
import { Program, type Addend, type Syntax } from './program.js';
import { INDENT, PYTHON_GAP, PYTHON_IMPORTS, pythonInputs, pythonReader } from './python-reader.js';

export const PYTHON: Syntax = {
  value: (cell) => `x[${cell}]`,
  isMissing: (value) => `(${value} is None)`,
  isLevel: (value, label) => `(${value} == ${quoted(label)})`,
  hasWord: (value, word) => `_has_word(${value}, ${quoted(word)})`,
  hasSign: (value, sign) => `(${quoted(sign)} in ${value})`,
  clamp: (value, low, high) => `min(max(${value}, ${low}), ${high})`,
  compare: (comparison) => `(${comparison})`,
  fill: (tests, mean, value) => `${mean} if ${tests.join(' or ')} else ${value}`,
};

const twoClasses = (
  threshold = DEFAULT_THRESHOLD,
): string => `# The positive class is predicted from this probability up.
THRESHOLD = ${threshold}


def predict_probability(row):
    """The probability of the positive class, which is the last of CLASSES."""
    score = _log_odds(row)[0]
    return 1 / (1 + math.exp(-score)) if score > -700 else math.exp(score)


def predict(row):
    return CLASSES[1 if predict_probability(row) >= THRESHOLD else 0]`;

const SEVERAL_CLASSES = `def predict_probability(row):
    """The probability of each class."""
    scores = _log_odds(row)
    odds = [math.exp(score - max(scores)) for score in scores]
    return {label: value / sum(odds) for label, value in zip(CLASSES, odds)}


def predict(row):
    scores = _log_odds(row)
    return CLASSES[scores.index(max(scores))]`;

const LOG_ODDS = `def _log_odds(row):
    names = {str(name).strip(_BLANKS): name for name in row.keys()}
    names.update((name, name) for name in row.keys())
    x = [_read(row[names[column["name"]]], column) for column in _INPUTS]
    terms = [term(x) for term in _TERMS]
    return [sum((weights[k] * value for weights, value in terms), start) for k, start in enumerate(_INTERCEPTS)]`;

const CURVE = `def _curve(x, average, knots):
    """A broken line through the values at some knots, flat beyond its ends. A missing number takes the average."""
    if x is None:
        return average
    for (low, start), (high, end) in zip(knots, knots[1:]):
        if x < high:
            return [a + (b - a) * max(x - low, 0) / (high - low) for a, b in zip(start, end)]
    return knots[-1][1]`;

/** A Python module that scores one row. */
export function pythonScorer(model: Model): string {
  const program = new Program(model, PYTHON);
  const addends = program.addends();
  return paragraphs(
    [
      // Python takes "coding: x" in its first two lines as an order, so the target's name comes later.
      `# Exported from Logit Lab. It needs only the standard library.
#
# Predicts ${quoted(model.target)}.
# A row is a mapping keyed by column name. A missing value is None, NaN, "" or a mark such as "NA".
# An absent column, or a value that cannot be read, raises an error.
${PYTHON_IMPORTS}

CLASSES = ${listLiteral(model.classes)}

_INTERCEPTS = ${listLiteral(model.intercepts)}

# Each gives weights, and the value that they multiply. x holds what _INPUTS read.
${bracketed('_TERMS = [', addends.map(termOf), ']', INDENT)}`,
      model.classes.length === 2 ? twoClasses(model.threshold) : SEVERAL_CLASSES,
      LOG_ODDS,
      addends.some((addend) => 'knots' in addend) && CURVE,
      ...pythonReader(program.cells),
      pythonInputs('_INPUTS', program.cells),
    ],
    PYTHON_GAP,
  );
}

function termOf(addend: Addend): string {
  const comment = `  # ${quoted(addend.name)}`;
  if ('code' in addend) return `lambda x: (${listLiteral(addend.weights)}, ${addend.code}),${comment}`;
  if ('knots' in addend) {
    const knots = addend.knots.map(([knot, values]) => `(${knot}, ${listLiteral(values)}),`);
    return bracketed(
      `lambda x: (_curve(x[${addend.cell}], ${listLiteral(addend.average)}, [${comment}`,
      knots,
      ']), 1),',
      INDENT,
    );
  }
  const levels = addend.levels.map(([label, weights]) => `${quoted(label)}: ${listLiteral(weights)},`);
  levels.push(`None: ${listLiteral(addend.average)},  # An unknown level takes the average.`);
  const close = `}: (levels.get(x[${addend.cell}], ${listLiteral(addend.average.map(() => 0))}), 1),`;
  return bracketed(`lambda x, levels={${comment}`, levels, close, INDENT);
}
