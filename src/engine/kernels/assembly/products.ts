// Products of the matrix with vectors of rows. `slots` lists positions in `columns` and in the vector of weights.
// Dense columns wait in a queue, to be taken four at a time.
import { columnOf, dotEntries, entryAt, rowsOf, valuesOf } from './column';
import { add, addProduct, intAt, multiply, REAL, splat, total } from './lanes';
import { Real } from './precision';

function addTo<T>(address: usize, amount: T): void {
  store<T>(address, load<T>(address) + amount);
}

/** out += X * weights */
export function addColumns(
  directory: usize, columns: usize, slots: usize, count: i32, weights: usize, from: usize, to: usize, out: usize,
): void {
  let a: usize = 0, b: usize = 0, c: usize = 0, d: usize = 0;
  let weightA: f64 = 0, weightB: f64 = 0, weightC: f64 = 0, weightD: f64 = 0;
  let queued = 0;
  for (let index = 0; index < count || queued > 0; index++) {
    let weight: f64 = 0;
    let values = a;
    if (index < count) {
      const slot = intAt(slots, index);
      weight = load<f64>(weights + (slot as usize) * 8);
      if (weight === 0) continue;
      const column = columnOf(directory, columns, slot);
      values = valuesOf(column);
      const rows = rowsOf(column);
      if (rows !== 0) {
        for (let entry = entryAt(column, from), end = entryAt(column, to); entry < end; entry++) {
          addTo<Real>(out + load<usize>(rows + entry * 4), (weight as Real) * load<Real>(values + entry * REAL));
        }
        continue;
      }
    }
    d = c; c = b; b = a; a = values;
    weightD = weightC; weightC = weightB; weightB = weightA; weightA = weight;
    if (++queued < 4) continue;
    queued = 0;
    addFour(a, b, c, d, splat(weightA), splat(weightB), splat(weightC), splat(weightD), from, to, out);
  }
}

function addFour(
  a: usize, b: usize, c: usize, d: usize, weightA: v128, weightB: v128, weightC: v128, weightD: v128,
  from: usize, to: usize, out: usize,
): void {
  for (let at = from; at < to; at += 16) {
    const left = addProduct(multiply(v128.load(a + at), weightA), v128.load(b + at), weightB);
    const right = addProduct(multiply(v128.load(c + at), weightC), v128.load(d + at), weightD);
    v128.store(out + at, add(v128.load(out + at), add(left, right)));
  }
}

/**
 * out[v][slot] += column . vectors[v], in 64 bits. There is one vector, or an even number of them: then they are
 * taken in pairs, which makes the tile that builds a Hessian.
 */
export function dotColumns(
  directory: usize, columns: usize, slots: usize, count: i32, from: usize, to: usize,
  vectors: usize, vectorCount: usize, vectorStride: usize, out: usize, outStride: usize,
): void {
  let a: usize = 0, b: usize = 0, c: usize = 0, d: usize = 0;
  let outA: usize = 0, outB: usize = 0, outC: usize = 0, outD: usize = 0;
  let queued = 0;
  for (let index = 0; index < count || queued > 0; index++) {
    let values = a;
    let target: usize = 0;
    if (index < count) {
      const slot = intAt(slots, index);
      const column = columnOf(directory, columns, slot);
      values = valuesOf(column);
      target = out + (slot as usize) * 8;
      if (rowsOf(column) !== 0) {
        const first = entryAt(column, from), end = entryAt(column, to);
        for (let v: usize = 0; v < vectorCount; v++) {
          addTo<f64>(target + v * outStride, dotEntries(column, first, end, vectors + v * vectorStride));
        }
        continue;
      }
    }
    d = c; c = b; b = a; a = values;
    outD = outC; outC = outB; outB = outA; outA = target;
    if (++queued < 4) continue;
    queued = 0;
    if (vectorCount === 1) dotFour(a, b, c, d, vectors, from, to, outA, outB, outC, outD);
    for (let v: usize = 0; v + 1 < vectorCount; v += 2) {
      const first = vectors + v * vectorStride;
      dotFourByTwo(a, b, c, d, first, first + vectorStride, from, to, outA, outB, outC, outD, v * outStride, outStride);
    }
  }
}

/** A target of 0 marks padding in the queue. */
function collect(target: usize, offset: usize, sums: v128): void {
  if (target !== 0) addTo<f64>(target + offset, total(sums));
}

function dotFour(
  a: usize, b: usize, c: usize, d: usize, vector: usize, from: usize, to: usize,
  outA: usize, outB: usize, outC: usize, outD: usize,
): void {
  let sumA = splat(0), sumB = sumA, sumC = sumA, sumD = sumA;
  for (let at = from; at < to; at += 32) {
    const low = v128.load(vector + at), high = v128.load(vector + at, 16);
    sumA = add(sumA, addProduct(multiply(v128.load(a + at), low), v128.load(a + at, 16), high));
    sumB = add(sumB, addProduct(multiply(v128.load(b + at), low), v128.load(b + at, 16), high));
    sumC = add(sumC, addProduct(multiply(v128.load(c + at), low), v128.load(c + at, 16), high));
    sumD = add(sumD, addProduct(multiply(v128.load(d + at), low), v128.load(d + at, 16), high));
  }
  collect(outA, 0, sumA); collect(outB, 0, sumB); collect(outC, 0, sumC); collect(outD, 0, sumD);
}

function dotFourByTwo(
  a: usize, b: usize, c: usize, d: usize, first: usize, second: usize, from: usize, to: usize,
  outA: usize, outB: usize, outC: usize, outD: usize, offset: usize, outStride: usize,
): void {
  let a1 = splat(0), b1 = a1, c1 = a1, d1 = a1, a2 = a1, b2 = a1, c2 = a1, d2 = a1;
  for (let at = from; at < to; at += 16) {
    const one = v128.load(first + at), two = v128.load(second + at);
    let x = v128.load(a + at);
    a1 = addProduct(a1, x, one); a2 = addProduct(a2, x, two);
    x = v128.load(b + at);
    b1 = addProduct(b1, x, one); b2 = addProduct(b2, x, two);
    x = v128.load(c + at);
    c1 = addProduct(c1, x, one); c2 = addProduct(c2, x, two);
    x = v128.load(d + at);
    d1 = addProduct(d1, x, one); d2 = addProduct(d2, x, two);
  }
  collect(outA, offset, a1); collect(outB, offset, b1); collect(outC, offset, c1); collect(outD, offset, d1);
  offset += outStride;
  collect(outA, offset, a2); collect(outB, offset, b2); collect(outC, offset, c2); collect(outD, offset, d2);
}

export function dotColumn(column: usize, to: usize, vector: usize): f64 {
  if (rowsOf(column) !== 0) return dotEntries(column, 0, entryAt(column, to), vector);
  const values = valuesOf(column);
  let low = splat(0), high = low;
  for (let at: usize = 0; at < to; at += 32) {
    low = addProduct(low, v128.load(values + at), v128.load(vector + at));
    high = addProduct(high, v128.load(values + at, 16), v128.load(vector + at, 16));
  }
  return total(add(low, high));
}

/** out += amount * vector */
export function addVector(vector: usize, amount: f64, to: usize, out: usize): void {
  const factor = splat(amount);
  for (let at: usize = 0; at < to; at += 32) {
    v128.store(out + at, addProduct(v128.load(out + at), v128.load(vector + at), factor));
    v128.store(out + at, addProduct(v128.load(out + at, 16), v128.load(vector + at, 16), factor), 16);
  }
}

/** The sum of (scale * vector - last)² / rowWeights, after which the scaled vector becomes `last`. That may be 0. */
export function followVector(vector: usize, scale: f64, last: usize, rowWeights: usize, to: usize): f64 {
  const factor = splat(scale);
  let sums = splat(0);
  for (let at: usize = 0; at < to; at += 16) {
    const scaled = multiply(v128.load(vector + at), factor);
    let change = scaled;
    if (last !== 0) {
      change = v128.sub<Real>(scaled, v128.load(last + at));
      v128.store(last + at, scaled);
    }
    sums = addProduct(sums, change, v128.div<Real>(change, add(v128.load(rowWeights + at), splat(1e-30))));
  }
  return total(sums);
}

export function clear(address: usize, bytes: usize): void {
  // A loop, since the runtime fills and copies shared memory a byte at a time.
  for (let at: usize = 0; at < bytes; at += 16) v128.store(address + at, splat(0));
}
