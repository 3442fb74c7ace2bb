// The Python that reads cells as table/given-rows.ts does, for the scorer and the refit script.
import { WORD_BREAKS } from '../features/expression.js';
import { CLOCK, LONGEST_DATE, MONTHS, TIME, WEEKDAY, YEAR_LAST } from '../table/dates.js';
import { CURRENCY_SIGNS } from '../table/faults.js';
import { REWRITTEN_NUMBER } from '../table/levels.js';
import { LIMITS } from '../table/limits.js';
import { DRESSED, LIMIT_SIGN, LONGEST_NUMBER, WITH_COMMA, WITH_POINT } from '../table/numbers.js';
import { OTHER_LEVEL } from '../table/table.js';
import { ERROR_VALUE, MISSING_MARKS, ZERO_WORDS } from '../table/words.js';
import { bracketed, listLiteral, literal, quoted } from './literals.js';
import { readersOf, type Cell, type Reader } from './program.js';
import { charactersOf, CLEAR_DATES, FALSE_KEYS, MISSING_KEYS, TRUE_KEYS } from './spellings.js';

export const INDENT = '    ';
export const PYTHON_GAP = '\n\n\n';
export const PYTHON_IMPORTS = 'import datetime\nimport math\nimport numbers\nimport re\nimport unicodedata';

function pattern({ source }: RegExp): string {
  const spelled = source.replace(/\\p\{\w+\}/g, (name) => `[${charactersOf(new RegExp(name, 'u')).join('')}]`);
  return `r"(?a)${spelled.replace(/\(\?<(?=\w)/g, '(?P<')}"`;
}

const READ = `def _read(cell, column):
    """A reader gives None for a missing value or an unknown level, and NaN for one that it cannot read."""
    if isinstance(cell, numbers.Number) and not isinstance(cell, bool):
        text = "" if cell != cell else re.sub("[.]0$", "", str(cell))
    else:
        text = "" if cell is None else re.sub(f"[{_BLANKS}]", " ", str(cell)).strip(" ")
    text = re.sub("^' *(?=[=+@-])", "", text)  # The apostrophe only keeps a spreadsheet from running the cell.
    if not column.get("verbatim"):
        text = re.sub("[！-～]", lambda wide: chr(ord(wide[0]) - 0xFEE0), text)
    value = column["read"](text, _tidy(text).lower(), column, cell)
    if value != value and not column.get("wordsAreMissing"):
        raise ValueError(f"Cannot read {cell!r} in the column {column['name']!r}.")
    return value if value == value and value not in column.get("missingCodes", ()) else None


def _is_missing(key, marks=_MISSING):
    return key in marks or re.match(${pattern(ERROR_VALUE)}, key)


def _tidy(text):
    return re.sub(" +", " ", unicodedata.normalize("NFC", text))`;

const readers = (): Record<Reader, string> => ({
  number: String.raw`def _number(text, key, column, cell):
    if _is_missing(key):
        # A dose of "none" is zero rather than unknown, so it must not get the mean.
        return math.nan if text in ${listLiteral(ZERO_WORDS)} else None
    is_number = isinstance(cell, numbers.Number) and not isinstance(cell, bool)
    bare = re.sub(${pattern(LIMIT_SIGN)}, "", text)
    values, unit = ([float(cell)], "") if is_number else _parse_number(bare)
    if not values or abs(values[0]) > ${LIMITS.magnitude}:
        return math.nan
    if bare != text and column.get("limitsAreMissing"):
        return None
    if unit:
        clashes = unit != column.get("unit", unit) or (unit == "%" and column.get("refusesPercent"))
    else:
        # Beside 12%, a bare 0.15 is a share, but a bare 15 may be either.
        clashes = column.get("unit") == "%" and abs(values[0]) > 1
    return math.nan if clashes and not column.get("wordsAreMissing") else values[-1 if column.get("decimal") == "," else 0]


def _parse_number(text):
    """The values that the text can have, with a decimal point and with a decimal comma; and its unit."""
    bracketed = text.startswith("(") and text.endswith(")")
    bare = re.sub("[−–]", "-", text[1:-1].strip(" ") if bracketed else text)
    found = len(text) <= ${LONGEST_NUMBER} and re.match(${pattern(DRESSED)}, bare)
    outer, prefix, inner, digits, exponent, suffix, last = found.groups("") if found else [""] * 7
    sign, unit = "-" * bracketed + (outer + inner + last).replace("()", "-"), prefix or suffix
    if sign not in ("", "-", "+") or (prefix and suffix) or not re.search("[0-9]", digits):
        return [], ""
    power = int(exponent[1:] or 0) - 2 * (unit == "%")
    readings = re.match(${pattern(WITH_POINT)}, digits), re.match(${pattern(WITH_COMMA)}, digits)
    readings = [each.groups("") for each in readings if each and not (exponent and re.search("[^0-9]", each[1]))]
    values = [float(f"{sign}0{re.sub('[^0-9]', '', whole)}.{fraction}e{power}") for whole, fraction in readings]
    return values, ${JSON.stringify(Object.fromEntries(CURRENCY_SIGNS))}.get(unit, unit)`,
  boolean: `def _boolean(text, key, column, cell):
    if key in ${listLiteral(TRUE_KEYS)}:
        return 1
    return 0 if key in ${listLiteral(FALSE_KEYS)} else None if _is_missing(key) else math.nan`,
  date: `def _date(text, key, column, cell):
    """Days since 1970-01-01. A time without a zone is in UTC."""
    if _is_missing(key):
        return None
    spelled = re.sub(${pattern(WEEKDAY)}, "", key)
    time = re.search(${pattern(TIME)}, spelled)
    hour, minute, second, half, sign, zone_hours, zone_minutes = time.groups("0") if time else "0" * 7
    seconds = float(second.replace(",", "."))
    if len(text) > ${LONGEST_DATE} or int(hour) > 24 or int(minute) > 59 or seconds >= 61:
        return math.nan
    hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half == "pm")
    minutes = hours * 60 + int(minute) - (-1 if sign == "-" else 1) * (int(zone_hours) * 60 + int(zone_minutes))

    def days(year, month, day="1"):
        year = int(year) + (0 if len(year) == 4 else 2000 if int(year) < 69 else 1900)
        try:
            month = int(month) if month.isdigit() else [name[: len(month)] for name in ${listLiteral(MONTHS)}].index(month) + 1
            start = (datetime.date(year, month, int(day)) - datetime.date(1970, 1, 1)).days
        except ValueError:
            return math.nan
        return (start * 864e5 + (minutes * 60 + seconds) * 1000) / 864e5 if year >= 1000 else math.nan

    date = spelled[: time.start()] if time else spelled
    for pattern in [${CLEAR_DATES.map((clear) => `\n        ${pattern(clear)},`).join('')}\n    ]:
        if found := re.match(pattern, date):
            return days(**found.groupdict("1"))
    found = re.match(${pattern(YEAR_LAST)}, date)
    if not found or (found[2] == "." and len(found[4]) == 2 and len(date) < 8):
        return math.nan
    dmy, mdy = days(found[4], found[3], found[1]), days(found[4], found[1], found[3])
    if math.isnan(dmy + mdy) or dmy == mdy:
        return mdy if math.isnan(dmy) else dmy
    return {"dmy": dmy, "mdy": mdy}.get(column.get("dateOrder"), dmy if re.match("[0-9]+[.]", text) else math.nan)`,
  time: `def _time(text, key, column, cell):
    """Hours since midnight."""
    found = re.match(${pattern(CLOCK)}, key)
    if not found:
        return None if _is_missing(key) else math.nan
    hour, minute, second, half = found.groups("0")
    hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half == "pm")
    return hours + int(minute) / 60 + float(second.replace(",", ".")) / 3600`,
  level: `def _level(text, key, column, cell):
    if column.get("matchCase") and key not in _MISSING:
        key = _tidy(text)
    if not column.get("verbatim"):
        key = re.sub("(?<=.)[.]$", "", key)
    aliases = column.get("aliases", {})
    if key in aliases or _is_missing(key, _MARKS):
        return aliases.get(key, aliases.get(""))
    # Spreadsheets rewrite the code 007 as 7, and 2 as 2.0.
    code = re.match(${pattern(REWRITTEN_NUMBER)}, key) and float(key.replace(",", "."))
    return aliases.get(code, ${quoted(OTHER_LEVEL)} if column.get("pooled") else None)`,
  words: `def _words(text, key, column, cell):
    key = re.sub("(?<=.)[.]$", "", key)
    return "" if _is_missing(key, _MARKS) else f" {key} "


def _has_word(text, word):
    word_break = ${quoted(`[${WORD_BREAKS}]`)}
    return word in text and bool(re.search(word_break + re.escape(word) + word_break, text))`,
});

/** Defines `_read(cell, column)` for the columns of `pythonInputs`. */
export function pythonReader(cells: Cell[]): string[] {
  const constants = `_BLANKS = ${quoted(charactersOf(/\s/).join(''))}\n_MISSING = set(${listLiteral(MISSING_KEYS)})\n_MARKS = set(${listLiteral(MISSING_MARKS)})`;
  return [constants, READ, ...readersOf(cells, readers())];
}

export function pythonInputs(name: string, cells: Cell[]): string {
  const columns = cells.map(({ reader, settings, aliases }, at) => {
    const fields = settings.map(
      ([field, value]) =>
        `${field}=${value === true ? 'True' : typeof value === 'string' ? quoted(value) : listLiteral(value)}`,
    );
    if (aliases.length > 0) fields.push(`aliases={${aliases.map((pair) => pair.map(literal).join(': ')).join(', ')}}`);
    return `dict(${fields.join(', ')}, read=_${reader}),  # ${at}`;
  });
  return bracketed(`${name} = [`, columns, ']', INDENT);
}
