// What each of Parquet's types is as a cell.
import type { DecodedArray, SchemaElement, SchemaTree } from 'hyparquet';
import { POWERS_OF_TEN } from '../../engine/table/tokens.js';
import type { Cell } from '../../engine/table/values.js';

const NO_CELLS = ['BSON', 'INTERVAL', 'GEOMETRY', 'GEOGRAPHY'];
const PER_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

/** Lists, maps, structures and raw bytes do not. */
export function holdsCells({ element, children }: SchemaTree): boolean {
  const meaning = element.converted_type ?? element.logical_type?.type;
  if (children.length > 0 || element.repetition_type === 'REPEATED') return false;
  return meaning ? !NO_CELLS.includes(meaning) : element.type !== 'FIXED_LEN_BYTE_ARRAY';
}

/** The decoder knows a decimal or a date by its older annotation alone, and would parse JSON. */
export function forDecoding(element: SchemaElement): SchemaElement {
  const { logical_type: logical } = element;
  if (logical?.type === 'DECIMAL') return { ...element, converted_type: 'DECIMAL', scale: logical.scale };
  if (logical?.type === 'DATE') return { ...element, converted_type: 'DATE' };
  return element.converted_type === 'JSON' ? { ...element, converted_type: 'UTF8' } : element;
}

export function cellsOf(values: DecodedArray, element: SchemaElement): ArrayLike<Cell> {
  const { type, converted_type: converted, logical_type: logical } = element;
  const each = (cellOf: (value: number | bigint) => Cell): Cell[] => {
    const cells = Array<Cell>(values.length);
    for (let at = 0; at < cells.length; at++) {
      const value = values[at];
      cells[at] = typeof value === 'number' || typeof value === 'bigint' ? cellOf(value) : value;
    }
    return cells;
  };
  if (logical?.type === 'TIME' || converted === 'TIME_MILLIS' || converted === 'TIME_MICROS') {
    const unit = logical?.type === 'TIME' ? logical.unit : converted === 'TIME_MILLIS' ? 'MILLIS' : 'MICROS';
    return each((time) => new Date(Number(time) / PER_MILLISECOND[unit]).toJSON()?.slice(11, -1).replace('.000', ''));
  }
  if (type === 'FLOAT') return each((value) => shortest(Number(value)));
  return type === 'INT64' ? each(wholeNumber) : (values as ArrayLike<Cell>);
}

/** A long identifier keeps all of its digits. */
function wholeNumber(value: number | bigint): Cell {
  const number = Number(value);
  return typeof value === 'number' || Number.isSafeInteger(number) ? number : String(value);
}

/** The decimal that a 32-bit number stands for: 0.1, and not 0.10000000149. */
function shortest(value: number): number {
  for (let places = 0; places < POWERS_OF_TEN.length; places++) {
    const decimal = Math.floor(value * POWERS_OF_TEN[places] + 0.5) / POWERS_OF_TEN[places];
    if (Math.fround(decimal) === value) return decimal;
  }
  return value;
}
