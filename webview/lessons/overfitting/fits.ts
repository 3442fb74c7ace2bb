import { range } from 'd3-array';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { PlaygroundFit, PlaygroundSettings } from '../../../src/engine/lessons/playground.js';
import { useComputation, type Computation } from '../host.js';

export const LAMBDAS: number[] = [...range(20).map((step) => 10 ** (-step / 4)), 0];
const REST_MS = 150;

/** A fit for each of `LAMBDAS`. While points move, only `lambda` is refitted; the rest catch up once they rest. */
export function useFits(
  { train, test, degree, l1Ratio }: Omit<PlaygroundSettings, 'lambdas'>,
  lambda: number,
): Pick<Computation<'overfitting'>, 'state' | 'failure'> & { fits: PlaygroundFit[] } {
  const [rested, setRested] = useState(train);
  useEffect(() => {
    const timer = setTimeout(() => setRested(train), REST_MS);
    return () => clearTimeout(timer);
  }, [train]);

  const fits = useRef<PlaygroundFit[]>([]);
  const only = train === rested || fits.current.length === 0 ? null : lambda;
  const asked = useMemo(
    () => ({ train, test, degree, l1Ratio, lambdas: only === null ? LAMBDAS : [only] }),
    [train, test, degree, l1Ratio, only],
  );
  const { result = [], state, failure } = useComputation('overfitting', asked);
  fits.current =
    result.length === 1 ? fits.current.map((fit) => (fit.lambda === result[0].lambda ? result[0] : fit)) : result;
  return { fits: fits.current, state, failure };
}
