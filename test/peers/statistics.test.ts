import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { peer } from '../../scripts/peers.js';
import { coefficientsOf, interceptsOf, train } from '../../src/index.js';
import { clinicCsv } from '../support/clinic.js';
import { scratchFolders } from '../unit/runner/scratch.js';

const newFolder = scratchFolders();
const NUMBERS = ['age', 'dose', 'marker', 'noise'];
const clinic = clinicCsv();

/** The value of an R expression, which finds the table in `d` and its numbers in `x`. */
function inR(text, expression) {
  const folder = newFolder();
  writeFileSync(join(folder, 'data.csv'), text);
  writeFileSync(
    join(folder, 'fit.R'),
    `d <- read.csv("data.csv", stringsAsFactors = TRUE)
     x <- as.matrix(d[c(${NUMBERS.map((name) => `"${name}"`).join()})])
     exact <- glm.control(epsilon = 1e-14, maxit = 100)
     cat(jsonlite::toJSON(unname({ ${expression} }), digits = NA))`,
  );
  return JSON.parse(execFileSync(peer('Rscript'), ['fit.R'], { cwd: folder, encoding: 'utf8', stdio: 'pipe' }));
}

/** The intercept, and then the weights. */
async function fit(text, columns, options) {
  const exclude = /.*/
    .exec(text)[0]
    .split(',')
    .filter((name) => ![...columns, 'y', options.groupBy].includes(name));
  const { model } = await train(Buffer.from(text), {
    target: 'y',
    testFraction: 0,
    threads: 1,
    exclude,
    ...(options.groupBy === undefined && { independentRows: true }),
    ...options,
  });
  return [...interceptsOf(model), ...coefficientsOf(model)];
}

function expectWithin(actual, expected, tolerance) {
  expect(actual).toHaveLength(expected.length);
  actual.forEach((value, at) => expect(Math.abs(value - expected[at]), `at ${at}`).toBeLessThan(tolerance));
}
const values = (estimates) => estimates.map(({ value }) => value);
const glmnet = (more, gamma = '') =>
  `f <- glmnet::glmnet(x, d$y, "binomial", lambda = c(0.1, 0.03), thresh = 1e-16, ${more})
   as.vector(coef(f, s = 0.03${gamma}))`;

describe('against glmnet', () => {
  it.each([
    ['an unscaled L1 penalty', { standardize: false }, 'standardize = FALSE'],
    ['an unscaled L2 penalty', { standardize: false, penalty: 'l2' }, 'standardize = FALSE, alpha = 0'],
    ['an unscaled elastic net', { standardize: false, penalty: 'elastic-net' }, 'standardize = FALSE, alpha = 0.5'],
    ['a sign', { sign: [{ name: 'dose', sign: '+' }] }, 'lower.limits = c(-Inf, 0, -Inf, -Inf)'],
    [
      'bounds',
      {
        penalty: 'elastic-net',
        bound: [
          { name: 'age', high: 0.01 },
          { name: 'dose', low: -0.1, high: 1 },
        ],
      },
      'alpha = 0.5, lower.limits = c(-Inf, -0.1, -Inf, -Inf), upper.limits = c(0.01, 1, Inf, Inf)',
    ],
  ])('%s', async (_, options, more) => {
    expectWithin(values(await fit(clinic, NUMBERS, { lambda: 0.03, ...options })), inR(clinic, glmnet(more)), 1e-5);
  });

  it('an offset', async () => {
    const ours = await fit(clinic, [...NUMBERS, 'prior'], { lambda: 0.03, offset: 'prior' });
    expectWithin(values(ours), [...inR(clinic, glmnet('offset = d$prior')), 1], 1e-5);
  });

  // glmnet's own refit keeps a little of the penalty at gamma 0, so glm refits the features that glmnet chose.
  it.each([0, 0.4])('the relaxed lasso at gamma %d', async (gamma) => {
    const ours = values(await fit(clinic, NUMBERS, { lambda: 0.03, relax: gamma }));
    const blend = `b <- { ${glmnet('alpha = 1')} }; r <- 0 * b
      r[b != 0] <- coef(glm(d$y ~ x[, b[-1] != 0], binomial, control = exact)); ${gamma} * b + ${1 - gamma} * r`;
    expectWithin(ours, inR(clinic, blend), 1e-5);
    if (gamma > 0) expectWithin(ours, inR(clinic, glmnet('relax = TRUE', `, gamma = ${gamma}`)), 1e-5);
  });
});

describe('against logistf', () => {
  it.each([
    ['an ordinary table', clinic],
    ['a table where one level has no events', clinicCsv({ rows: 60, isSeparated: true })],
    ['an offset', clinic, 'prior'],
  ])('%s', async (_, text, offset) => {
    const all = await fit(text, [...NUMBERS, 'ward', offset], { penalty: 'firth', offset });
    const ours = all.filter(({ name }) => !offset || name !== offset);
    const [weights, lower, upper, p] = inR(
      text,
      `f <- logistf::logistf(y ~ ${NUMBERS.join('+')} + ward ${offset ? `+ offset(${offset})` : ''}, d,
         control = logistf::logistf.control(maxit = 2000, lconv = 1e-11, gconv = 1e-9, xconv = 1e-9),
         plcontrol = logistf::logistpl.control(maxit = 5000, lconv = 1e-9, xconv = 1e-9))
       rbind(coef(f), f$ci.lower, f$ci.upper, f$prob)`,
    );
    expectWithin(values(ours), weights, 1e-5);
    expectWithin(
      ours.flatMap(({ interval }) => interval),
      lower.flatMap((low, at) => [low, upper[at]]),
      1e-3,
    );
    expectWithin(
      ours.map((estimate) => estimate.p),
      p,
      1e-4,
    );
  });
});

describe('against glm and sandwich', () => {
  it('standard errors are cluster-robust where rows are grouped', async () => {
    const ours = await fit(clinic, NUMBERS, { penalty: 'none', groupBy: 'patient' });
    const errors = inR(
      clinic,
      `f <- glm(y ~ ${NUMBERS.join('+')}, binomial, d, control = exact)
       sqrt(diag(sandwich::vcovCL(f, cluster = d$patient, type = "HC0")))`,
    );
    expectWithin(
      ours.map(({ standardError }) => standardError),
      errors,
      1e-6,
    );
  });

  it('odds ratios are against the chosen reference, with their own intervals', async () => {
    const ours = await fit(clinic, ['age', 'ward'], { penalty: 'none', reference: [{ name: 'ward', level: 'north' }] });
    const theirs = inR(
      clinic,
      `f <- glm(y ~ age + relevel(ward, "north"), binomial, d, control = exact)
       exp(cbind(coef(f), confint.default(f)))[-1, ]`,
    );
    expect(ours.slice(1).map(({ against }) => against)).toEqual([undefined, 'north', 'north']);
    expectWithin(
      ours.slice(1).flatMap(({ oddsRatio, oddsRatioInterval }) => [oddsRatio, ...oddsRatioInterval]),
      theirs.flat(),
      1e-5,
    );
  });
});
