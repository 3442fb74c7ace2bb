/** Lists the indices at which floors + reaches * drift may exceed the limit, all in 64 bits, and returns their number. */
export function findAbove(floors: usize, reaches: usize, count: usize, drift: f64, limit: f64, out: usize): usize {
  let next = out;
  for (let index: usize = 0; index < count; index++) {
    // Without a branch, which would be mispredicted half of the time.
    store<usize>(next, index);
    next += (!(load<f64>(floors + index * 8) + load<f64>(reaches + index * 8) * drift <= limit) as usize) << 2;
  }
  return (next - out) >> 2;
}
