import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { parseTrainOptions } from '../../../src/engine/options.js';
import { toJson } from '../../../src/shared/encoded.js';
import { PanelState, REST_MILLISECONDS } from '../../../webview/panel/state.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const reset = { type: 'reset', fileName: 'a.csv', testFileName: null, options: parseTrainOptions({}) };
const grid = (count, l1Ratio = 1) => ({
  type: 'grid',
  l1Ratio,
  lambdas: Array.from({ length: count }, (_, i) => 2 ** -i),
});
const point = (index) => ({ type: 'point', index, point: { lambda: 2 ** -index } });
const fitAt = (index) => ({ index, model: { json: toJson({ target: `model ${index}` }) } });
const rest = () => vi.advanceTimersByTime(REST_MILLISECONDS);

function started() {
  const sent = [];
  const state = new PanelState((message) => sent.push(message));
  const emit = (...events) => state.receive(events);
  state.receive([reset]);
  emit(grid(4), point(0), point(1), point(2));
  return { state, sent, emit };
}

function finished() {
  const run = started();
  run.emit(point(3), { type: 'fit', fit: fitAt(2) });
  run.state.receive([{ type: 'status', status: { state: 'done', seconds: 1 } }]);
  return run;
}

test('the cursor follows the newest point, then the best score, and asks for nothing during training', () => {
  const { state, sent, emit } = started();
  expect(state.cursor.value).toBe(2);
  emit({ type: 'cross-validation', curve: { bestIndex: 1, oneStandardErrorIndex: 0 } });
  expect(state.cursor.value).toBe(1);
  rest();
  expect(sent).toEqual([]);
});

test('a moving cursor has no model, and asks for one only when it rests', () => {
  const { state, sent } = finished();
  state.moveCursor(1);
  state.moveCursor(0);
  expect(state.fit.value).toBeNull();
  rest();
  expect(sent).toEqual([{ type: 'select', index: 0 }]);
  state.receive([{ type: 'selected', fit: fitAt(0) }]);
  expect(state.fit.value).toMatchObject({ index: 0, model: { target: 'model 0' } });
});

test('a late answer is not shown, and the host is brought back to the cursor', () => {
  const { state, sent } = finished();
  state.moveCursor(0);
  rest();
  state.moveCursor(2);
  state.receive([{ type: 'selected', fit: fitAt(0) }]);
  expect(state.fit.value).toBeNull();
  rest();
  expect(sent.at(-1)).toEqual({ type: 'select', index: 2 });
});

test('a stopped run keeps its points and asks for the model at the last', () => {
  const { state, sent } = started();
  state.receive([{ type: 'status', status: { state: 'stopped' } }]);
  state.moveCursor(3);
  rest();
  expect(sent).toEqual([{ type: 'select', index: 2 }]);
});

test('a refilled view returns to the selected point without asking again', () => {
  const { state, sent } = finished();
  state.receive([{ type: 'selected', fit: fitAt(1) }]);
  rest();
  expect([state.cursor.value, state.anchor.value, sent]).toEqual([1, 2, []]);
});

test('a longer grid continues the path, and another mix starts afresh', () => {
  const { state, emit } = started();
  emit(grid(6), point(4));
  expect(state.points.value).toHaveLength(3);
  emit(point(3));
  expect(state.points.value).toHaveLength(5);
  emit(grid(6, 0.5));
  expect(state.points.value).toEqual([]);
});

test('quick changes build on each other, and a reset forgets every result', () => {
  const { state, sent } = finished();
  state.change({ folds: 5 });
  state.change({ seed: 7 });
  expect(sent.at(-1)).toMatchObject({ type: 'run', options: { folds: 5, seed: 7 } });
  state.receive([reset]);
  expect([state.points.value, state.fit.value, state.grid.value]).toEqual([[], null, null]);
});
