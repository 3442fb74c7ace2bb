import type { ModelColumn } from '../model.js';
import { listLiteral, quoted } from './literals.js';
import { BLANKS, FALSE_KEYS, ISO_DATE_PATTERN, numberPattern, TRUE_KEYS } from './terms.js';

export const PYTHON_GAP = '\n\n\n';

export function truth(value: boolean): string {
  return value ? 'True' : 'False';
}

/** Python functions that read cells of the kinds in use. They need `datetime`, `math`, `numbers` and `re`. */
export function pythonReaders(uses: (kind: ModelColumn['kind']) => boolean, decimal?: '.' | ','): (string | false)[] {
  return [
    `def _key(value):
    if value is None or (isinstance(value, numbers.Real) and math.isnan(value)):
        return ""
    return str(value).strip(${quoted(BLANKS)}).lower()`,
    `def _is_number(value):
    return isinstance(value, numbers.Number) and not isinstance(value, bool) and _key(value) != ""`,
    uses('number') &&
      `def _number(value):
    if _is_number(value):
        return float(value)
    key = _key(value)
    return float(key${decimal === ',' ? '.replace(",", ".")' : ''}) if re.match(r"${numberPattern(decimal)}", key, re.ASCII) else None`,
    uses('boolean') &&
      `def _boolean(value):
    if _key(value) in ${listLiteral(TRUE_KEYS)}:
        return 1
    return 0 if _key(value) in ${listLiteral(FALSE_KEYS)} else None`,
    uses('date') &&
      `def _date(value):
    """Days since 1970-01-01, from a date, a datetime or an ISO 8601 string. A time without a zone is in UTC."""
    found = re.match(r"${ISO_DATE_PATTERN}", _key(value), re.ASCII)
    if not found:
        return None
    time, _, fraction = (found[2] or "00:00").partition(".")
    try:
        moment = datetime.datetime.fromisoformat(f"{found[1]}T{time}{(found[3] or 'z').replace('z', '+00:00')}")
    except ValueError:
        return None
    return (moment.timestamp() + float("0." + fraction)) / 86400`,
  ];
}
