import type { Model } from '../model/model.js';
import { paragraphs, quoted } from './literals.js';
import type { Syntax } from './program.js';
import { rInput, rKey, rList, rReader, rString, vector } from './r-reader.js';
import { caveatComments, MISMATCH, refitOf, version1Split, type Refit } from './refit.js';
import { checkSigmas } from './spellings.js';

/** A value is a whole column. */
const SYNTAX: Syntax = {
  value: (cell) => `x[[${cell + 1}]]`,
  isMissing: (value) => `is.na(${value})`,
  isLevel: (value, label) => `(${value} == ${rString(label)})`,
  hasWord: (value, word) => `has_word(${value}, ${rKey(word)})`,
  hasSign: (value, sign) => `grepl(${rKey(sign)}, ${value}, fixed = TRUE)`,
  clamp: (value, low, high) => `pmin(pmax(${value}, ${low}), ${high})`,
  compare: (comparison) => `(${comparison})`,
  fill: (tests, mean, value) => `ifelse(${tests.join(' | ')}, ${mean}, ${value})`,
};

const READING = `# The last ROWS rows that are not blank, which leaves out a header and any title.
path <- c(commandArgs(trailingOnly = TRUE), DATA)[1]
start <- paste(readBin(gzfile(path, "rb"), "raw", 3), collapse = "")
marks <- c(efbbbf = "UTF-8-BOM", fffe = "UTF-16", feff = "UTF-16")
encoding <- c(marks[startsWith(start, names(marks))], ENCODING)[[1]]
lines <- readLines(file(path, encoding = encoding), warn = FALSE, skipNul = TRUE)
separator <- function(delimiter) sub(" ", "", delimiter)
fits <- function(delimiter) any(tail(count.fields(textConnection(lines), separator(delimiter), QUOTE,
  comment.char = ""), ROWS) %in% c(COLUMNS, COLUMNS + 1))
delimiter <- Find(fits, DELIMITERS)
if (is.null(delimiter)) stop(MISMATCH)
cells <- lapply(scan(text = lines, what = as.list(character(COLUMNS)), sep = separator(delimiter), quote = QUOTE,
  na.strings = character(), fill = TRUE, flush = TRUE, quiet = TRUE), trimws)
cells <- lapply(cells, \`[\`, tail(which(Reduce(\`|\`, lapply(cells, nzchar))), ROWS))
if (length(cells[[1]]) != ROWS) stop(MISMATCH)
x <- lapply(INPUTS, read)

labels <- rep(NA, ROWS)
for (way in TARGET) labels <- ifelse(is.na(labels), match(read(way), read(way, CLASSES), incomparables = NA), labels)
if (ONE_AGAINST_REST) labels[is.na(labels) & !read(TARGET[[1]]) %in% "(missing)"] <- 1
given <- if (length(WEIGHTS) == 0) rep(1, ROWS) else do.call(pmax, c(lapply(WEIGHTS, read), na.rm = TRUE))
labels[given == 0] <- NA`;

const PREPARATION = `if (sum(train) != TRAINING_ROWS || anyNA(labels[train])) stop(MISMATCH)

y <- labels[train]
weight <- given[train]
if (BALANCED) weight <- weight / ave(weight, y, FUN = sum)
weight <- weight / mean(weight)

field <- function(name) sapply(FEATURES, \`[[\`, name)
X <- sapply(FEATURES, function(feature) as.numeric(eval(feature$formula))[train])
means <- colMeans(weight * X)
scales <- sqrt(colMeans(weight * sweep(X, 2, means)^2))
if (!isTRUE(all(abs(means - field("mean")) <= 1e-6 * scales))) stop(MISMATCH)

# glmnet needs two columns, so it gets an empty one too. It scales the factors to average 1; the lambdas undo that.
Z <- cbind(scale(X, means, scales), 0)
factors <- c(field("factor"), 1)
lambdas <- (if (LAMBDA > 0) LAMBDA * 2^(12:0) else c(2^-(1:20), 0)) * mean(factors)
accuracy <- list(thresh = 1e-14, maxit = 1e7)
if (packageVersion("glmnet") >= "5.0") accuracy <- list(control = accuracy)`;

const COMPARISON = `if (fit$jerr != 0) stop("glmnet did not converge.")
last <- function(path) as.numeric(path[, ncol(path)])
weights <- sapply(c(fit$beta), last)[seq_along(means), , drop = FALSE] / scales
intercepts <- last(rbind(fit$a0)) - drop(means %*% weights)
rownames(weights) <- encodeString(field("name"))
print(rbind("(intercept)" = intercepts, weights[rowSums(weights != 0) > 0, , drop = FALSE]), digits = 10)

probabilities <- function(intercepts, weights) {
  scores <- sweep(X %*% weights, 2, intercepts, "+")
  if (ncol(scores) == 1) scores <- cbind(0, scores)
  proportions(exp(scores - apply(scores, 1, max)), 1)
}
theirs <- probabilities(INTERCEPTS, t(rbind(field("weights"))))
cat("Largest difference from Logit Lab's probabilities:", max(abs(probabilities(intercepts, weights) - theirs)), "\\n")`;

/** An R script that fits the same model to the same rows. */
export function glmnetScript(model: Model): string {
  const refit = refitOf(model, SYNTAX);
  checkSigmas(refit.cells.INPUTS, 'R');
  const caveats = [...refit.caveats];
  if (refit.groups.levels) caveats.push("glmnet cannot select a text column's levels together.");
  const grouping = `, type.multinomial = "${refit.groups.classes ? 'grouped' : 'ungrouped'}"`;
  const family = model.classes.length === 2 ? '"binomial"' : `"multinomial"${grouping}`;
  return paragraphs([
    `# Refits the Logit Lab model of ${quoted(model.target)} with glmnet, on the same rows and at the same strength.
# Usage: Rscript this_script.R [DATA]${refit.conversion}${caveatComments(caveats)}
suppressMessages(library(glmnet))
if (!l10n_info()$\`UTF-8\`) invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))`,
    ...rReader(Object.values(refit.cells).flat()),
    constants(model, refit),
    READING,
    `${trainingRows(model)}
${PREPARATION}
fit <- do.call(glmnet, c(accuracy, list(
  x = Z, y = factor(y), weights = weight, family = ${family},
  alpha = ${model.fit.l1Ratio}, lambda = lambdas, penalty.factor = factors, standardize = FALSE
)))`,
    COMPARISON,
  ]);
}

function trainingRows(model: Model): string {
  const { heldOut } = model.data;
  if (heldOut !== undefined) {
    return `# Each digit marks which of four rows were not trained on.\nHELD_OUT <- "${heldOut}"
train <- head(bitwAnd(rep(strtoi(strsplit(HELD_OUT, "")[[1]], 16), each = 4), c(1, 2, 4, 8)) == 0, ROWS)`;
  }
  const { fraction, order } = version1Split(model);
  const complete = '\nfor (values in x) train <- train & !is.na(values)';
  return `# The first rows of each class, in this order of the labelled rows, were held out.
train <- !is.na(labels)
order <- which(train)[1 + ${vector(order)}]
for (own in split(order, labels[order])) {
  train[head(own, max(0, min(floor(${fraction} * length(own) + 0.5), length(own) - 2)))] <- FALSE
}${model.options.missing === 'drop' ? complete : ''}`;
}

function constants({ options, data, fit, classes, intercepts }: Model, refit: Refit): string {
  const features = refit.features.map(
    ({ name, code, factor, mean, weights }) =>
      `list(name = ${rString(name)}, formula = quote(${code}), factor = ${factor}, mean = ${mean}, weights = ${vector(weights)})`,
  );
  const inputs = Object.entries(refit.cells).map(([name, cells]) =>
    rList(
      name,
      cells.map((cell) => rInput(cell, refit.placeOf(cell.input.name) + 1)),
    ),
  );
  return `DATA <- ${rString(refit.file)}
ENCODING <- ${rString(refit.encoding)}
DELIMITERS <- ${vector(refit.delimiters)}; QUOTE <- ${rString(refit.quote)}
ROWS <- ${data.rows}; COLUMNS <- ${data.columns.length}; TRAINING_ROWS <- ${fit.trainRows}; LAMBDA <- ${fit.lambda}
CLASSES <- ${vector(classes)}
ONE_AGAINST_REST <- ${refit.oneAgainstRest ? 'TRUE' : 'FALSE'}; BALANCED <- ${options.balanced ? 'TRUE' : 'FALSE'}
${inputs.join('\n')}
# x holds what INPUTS read. The mean and the weights are Logit Lab's, for comparison only.
${rList('FEATURES', features)}
INTERCEPTS <- ${vector(intercepts)}
MISMATCH <- ${rString(MISMATCH)}`;
}
