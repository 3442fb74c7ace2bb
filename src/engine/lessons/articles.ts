// What the two articles publish, to be shown beside what the lessons compute. Nothing is computed from these.

export const PRIORS = ['uniform', 'gauss', 'laplace'] as const;
export type Prior = (typeof PRIORS)[number];

export const MCCAFFREY = {
  credit: 'James McCaffrey, “L1 and L2 Regularization for Machine Learning”, MSDN Magazine, February 2015',
  testAccuracy: { none: 0.805, l1: 0.95, l2: 0.945 },
};

export const KNIME = {
  credit: 'KNIME, “Understanding regularization for logistic regression”',
  dataCredit: 'Internet Advertisements, by Nicholas Kushmerick, UCI Machine Learning Repository',
  dataUrl: 'https://doi.org/10.24432/C5V011',
  variance: 0.1,
  features: 680,
  testAccuracy: { uniform: 0.872, gauss: 0.939, laplace: 0.948 },
};
