import { seededRandom } from '../../src/engine/random.js';

/** Four visits of each patient, whose outcome rises with age and marker, falls with dose, and is lower in the south. */
export function clinicCsv({ rows = 400, isSeparated = false } = {}) {
  const random = seededRandom(7);
  const spread = () => 2 * (random() + random() + random() - 1.5);
  let frailty = 0;
  const lines = Array.from({ length: rows }, (_, row) => {
    if (row % 4 === 0) frailty = spread();
    const [age, dose, marker, noise, prior] = [60 + 12 * spread(), 2 * spread(), spread(), spread(), spread() / 2];
    const ward = ['east', 'north', 'south'][Math.floor(3 * random())];
    const margin = 0.06 * (age - 60) - 0.5 * dose + marker + prior + frailty - Number(ward === 'south');
    const y = Number(random() < 1 / (1 + Math.exp(-margin)) && !(isSeparated && ward === 'south'));
    return [`P${row >> 2}`, ...[age, dose, marker, noise, prior].map((value) => value.toFixed(3)), ward, y].join();
  });
  return ['patient,age,dose,marker,noise,prior,ward,y', ...lines, ''].join('\n');
}
