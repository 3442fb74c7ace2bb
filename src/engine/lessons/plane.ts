// The points and features of the overfitting lesson. The plane runs from -1 to 1 both ways.
import { randomNormal } from 'd3-random';
import { seededRandom } from '../random.js';

export interface Point {
  x: number;
  y: number;
  label: number;
}

/** Each shape is positive on the side of class 1. */
export const SHAPES = {
  wave: (x: number, y: number): number => y - 0.45 * Math.sin(3 * x),
  circle: (x: number, y: number): number => 0.52 - x * x - y * y,
  line: (x: number, y: number): number => y - 0.6 * x,
  corners: (x: number, y: number): number => x * y,
};

export type Shape = keyof typeof SHAPES;

const EDGE = 0.95;

/** Noise blurs the classes: a point takes the class of a spot that lies about `noise` away from it. */
export function scatterPoints(shape: Shape, count: number, noise: number, seed: number, stream: number): Point[] {
  const random = seededRandom(seed, stream);
  const normal = randomNormal.source(random)();
  return Array.from({ length: count }, () => {
    const [x, y] = [EDGE * (2 * random() - 1), EDGE * (2 * random() - 1)];
    return { x, y, label: Number(SHAPES[shape](x + noise * normal(), y + noise * normal()) > 0) };
  });
}

/** The powers of x and y in each feature, lowest degree first. */
export function powersUpTo(degree: number): [number, number][] {
  return Array.from({ length: degree }, (_, below) =>
    Array.from({ length: below + 2 }, (_, ofY): [number, number] => [below + 1 - ofY, ofY]),
  ).flat();
}

export function termName([ofX, ofY]: [number, number]): string {
  const factor = (letter: string, power: number): string =>
    power === 0 ? '' : power === 1 ? letter : letter + '⁰¹²³⁴⁵⁶⁷⁸⁹'[power];
  return factor('x', ofX) + factor('y', ofY);
}

/** A fitted polynomial, with weights in the terms' own units. */
export interface Polynomial {
  degree: number;
  intercept: number;
  weights: number[];
}

/** `size` evenly spaced values from `-reach` to `reach`. */
export function gridLine(size: number, reach: number): number[] {
  return Array.from({ length: size }, (_, step) => reach * ((2 * step) / (size - 1) - 1));
}

/** The log-odds on a square grid over the plane, row by row from the top left. */
export function surfaceOf({ degree, intercept, weights }: Polynomial, size: number): number[] {
  const powers = powersUpTo(degree);
  const line = gridLine(size, 1);
  return line.toReversed().flatMap((y) => {
    const byPowerOfX = new Float64Array(degree + 1);
    powers.forEach(([ofX, ofY], term) => (byPowerOfX[ofX] += weights[term] * y ** ofY));
    return line.map((x) => intercept + byPowerOfX.reduceRight((sum, weight) => sum * x + weight, 0));
  });
}
