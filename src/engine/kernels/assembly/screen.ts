/** Lists the indices at which bases + rates * drift may exceed the limit, all in 64 bits, and returns their number. */
export function findAbove(bases: usize, rates: usize, count: usize, drift: f64, limit: f64, out: usize): usize {
  let next = out;
  for (let index: usize = 0; index < count; index++) {
    // Without a branch, which would be mispredicted half of the time.
    store<usize>(next, index);
    next += (!(load<f64>(bases + index * 8) + load<f64>(rates + index * 8) * drift <= limit) as usize) << 2;
  }
  return (next - out) >> 2;
}
