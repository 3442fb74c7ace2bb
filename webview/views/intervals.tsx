import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Model } from '../../src/engine/model/model.js';
import { count } from '../../src/engine/notes.js';
import { SOLVERS } from '../../src/engine/solvers/capabilities.js';
import { ForestPlot } from '../charts/forest-plot.js';
import { coefficientsOfModel, describeReference } from '../../src/shared/coefficients.js';
import { uncertaintyColumns } from './coefficient-columns.js';
import { CoefficientTable, type CoefficientActions } from './coefficient-table.js';

/** Standard errors and intervals, or the reason why this model has none. */
export function Intervals({
  model,
  output,
  ...actions
}: { model: Model; output: number } & CoefficientActions): JSX.Element {
  const { uncertainty } = model.fit;
  const posterior = uncertainty?.kind === 'posterior';
  const list = useMemo(() => coefficientsOfModel(model, output), [model, output]);
  const columns = useMemo(() => uncertaintyColumns(posterior, list.multinomial), [posterior, list.multinomial]);
  if (!uncertainty) return <p>{whyNone(model)}</p>;
  if (list.reference?.isShown) return <p>{describeReference(list.reference.name)}</p>;
  return (
    <div class="stack">
      {posterior && (
        <p>These are posterior intervals under the Gauss prior of L2. They lean towards zero, and give no P-values.</p>
      )}
      {posterior && list.multinomial && <p>Each weight is measured from the feature’s mean weight over the classes.</p>}
      {uncertainty.clusters && (
        <p>The standard errors are cluster-robust, over {count(uncertainty.clusters, 'group')} of rows.</p>
      )}
      {model.profiles && <p>The intervals, z and P come from the profile of the penalized likelihood.</p>}
      <ForestPlot rows={list.rows} posterior={posterior} lit={actions.lit} onLight={actions.onLight} />
      <CoefficientTable label="Intervals" list={list} columns={columns} {...actions} />
    </div>
  );
}

function whyNone({ fit, options, notes }: Model): string {
  if (!SOLVERS[options.solver].givesIntervals)
    return 'The swarm does not maximize the likelihood, so its weights have no standard errors.';
  if (fit.lambda > 0 && fit.l1Ratio > 0) {
    return 'L1 picks its features by looking at the data, so P-values for them would flatter. The training panel’s Stability tab shows how sure the selection is.';
  }
  if (!fit.converged) return 'This fit did not converge, so it has no standard errors.';
  return notes.find(({ code }) => code === 'no-intervals')?.message ?? 'This model holds no standard errors.';
}
