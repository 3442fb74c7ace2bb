import type { JSX } from 'preact';
import type { Model } from '../../src/engine/model/model.js';
import { NO_VALUE } from '../../src/shared/format.js';

/** The options of one model, or those in which several differ. */
export function OptionsTable({ models, labels }: { models: Model[]; labels: string[] }): JSX.Element {
  const options = models.map((model) => new Map(Object.entries({ ...model.options, target: model.target })));
  const rows = [...new Set(options.flatMap((set) => [...set.keys()]))]
    .map((name) => ({ name, values: options.map((set) => show(set.get(name))) }))
    .filter(({ values }) => new Set(values.length === 1 ? [...values, NO_VALUE] : values).size > 1);
  if (rows.length === 0) return <p>Both were trained with the same options.</p>;
  return (
    <table class="plain-table option-list" aria-label="Options">
      <thead>
        <tr>
          {['Option', ...labels].map((label) => (
            <th key={label} scope="col">
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, values }) => (
          <tr key={name}>
            <th scope="row">{name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}</th>
            {values.map((value, column) => (
              <td key={column}>{value}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function show(value: Model['options'][keyof Model['options']]): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (!Array.isArray(value)) return value === undefined ? NO_VALUE : String(value).trim() || JSON.stringify(value);
  const items = value.map((item) =>
    typeof item !== 'object'
      ? item
      : 'low' in item || 'high' in item
        ? `${item.name} from ${item.low ?? 'any'} to ${item.high ?? 'any'}`
        : Object.values(item).join('level' in item || 'sign' in item ? '=' : ' × '),
  );
  return items.join(', ') || NO_VALUE;
}
