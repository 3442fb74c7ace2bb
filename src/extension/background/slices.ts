import { setImmediate } from 'node:timers/promises';
import { slicesOf } from '../../shared/slicing.js';

/** A list in slices, between which the host's event loop gets a turn. */
export async function* inTurns<Item>(items: readonly Item[]): AsyncGenerator<Item[]> {
  for (const slice of slicesOf(items)) {
    yield slice;
    await setImmediate();
  }
}

/** The JSON of an object, in pieces that are each quick to make. */
export async function* jsonPieces(object: object): AsyncGenerator<string> {
  let opening = '{';
  for (const [key, value] of Object.entries(object)) {
    yield `${opening}\n${JSON.stringify(key)}: `;
    opening = ',';
    if (!Array.isArray(value) || value.length === 0) {
      yield JSON.stringify(value);
      continue;
    }
    let before = '[';
    for await (const slice of inTurns(value)) {
      yield before + JSON.stringify(slice).slice(1, -1);
      before = ',\n';
    }
    yield ']';
  }
  yield '\n}\n';
}
