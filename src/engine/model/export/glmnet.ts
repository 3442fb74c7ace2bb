import { MISSING_MARKS } from '../../table/words.js';
import type { Model } from '../model.js';
import { paragraphs, quoted } from './literals.js';
import { caveatComments, MISMATCH, refitOf, type Refit } from './refit.js';
import { BLANKS, FALSE_KEYS, ISO_DATE_PATTERN, numberPattern, TRUE_KEYS } from './terms.js';

/** R's strings cannot hold a NUL, and its reader drops them. */
function rString(text: string): string {
  const escape = (character: string): string => `\\U{${character.codePointAt(0)!.toString(16)}}`;
  return `"${text
    .replaceAll('\0', '')
    .replace(/["\\]/g, '\\$&')
    .replace(/[^ -~]/gu, escape)}"`;
}

function vector(values: Iterable<string | number>): string {
  return `c(${Array.from(values, (value) => (typeof value === 'string' ? rString(value) : value)).join(', ')})`;
}

/** One statement for each item: Rscript takes quadratic time over an expression of many lines. */
function list(name: string, items: string[]): string {
  return [`${name} <- list()`, ...items.map((item, index) => `${name}[[${index + 1}]] <- ${item}`)].join('\n');
}

const READERS = `# Spellings with the same key are one level. R lowers the dotted I and the final sigma in its own way.
key <- function(text) {
  text <- gsub("\\u0130", "i\\u0307", trimws(text, whitespace = ${rString(`[${BLANKS}]`)}), fixed = TRUE)
  chartr("\\u03c2", "\\u03c3", tolower(text))
}

# Each reader gives NA for a missing value.
number <- function(text) {
  if (delimiter != ",") text <- sub(",", ".", text, fixed = TRUE)
  as.numeric(ifelse(grepl(${rString(numberPattern())}, text, perl = TRUE), text, NA))
}
boolean <- function(text) ifelse(text %in% ${vector(TRUE_KEYS)}, 1,
  ifelse(text %in% ${vector(FALSE_KEYS)}, 0, NA))
date <- function(text) {
  parts <- strcapture(${rString(ISO_DATE_PATTERN)}, text, list(day = "", time = "", zone = ""), perl = TRUE)
  part <- function(text, from, to) as.numeric(paste0("0", substr(ifelse(is.na(text), "", text), from, to)))
  zone <- (part(parts$zone, 2, 3) * 60 + part(parts$zone, 5, 6)) * ifelse(grepl("-", parts$zone), -60, 60)
  seconds <- part(parts$time, 1, 2) * 3600 + part(parts$time, 4, 5) * 60 + part(parts$time, 7, 99) - zone
  as.numeric(as.Date(parts$day, "%Y-%m-%d")) + seconds / 86400
}`;

const READING = `# The last ROWS rows that are not blank, which leaves out a header and any title.
path <- c(commandArgs(trailingOnly = TRUE), DATA)[1]
lines <- readLines(file(path, encoding = ENCODING), warn = FALSE, skipNul = TRUE)
separator <- function(delimiter) sub(" ", "", delimiter)
fits <- function(delimiter) any(tail(count.fields(textConnection(lines), separator(delimiter), "\\"",
  comment.char = ""), ROWS) %in% c(COLUMNS, COLUMNS + 1))
delimiter <- Find(fits, DELIMITERS)
if (is.null(delimiter)) stop(MISMATCH)
cells <- lapply(scan(text = lines, what = as.list(character(COLUMNS)), sep = separator(delimiter), quote = "\\"",
  na.strings = character(), fill = TRUE, flush = TRUE, quiet = TRUE), key)
cells <- lapply(cells, \`[\`, tail(which(Reduce(\`|\`, lapply(cells, nzchar))), ROWS))
if (length(cells[[1]]) != ROWS) stop(MISMATCH)
values <- function(column, how) if (is.function(how)) how(cells[[column]]) else as.numeric(cells[[column]] %in% key(how))

labels <- rep(NA, ROWS)
for (meaning in list(identity, number, boolean)) {
  labels <- ifelse(is.na(labels), match(meaning(cells[[TARGET]]), meaning(key(CLASSES)), incomparables = NA), labels)
}
if (ONE_AGAINST_REST) labels[is.na(labels) & !cells[[TARGET]] %in% ${vector(MISSING_MARKS)}] <- 1
given <- if (is.null(WEIGHTS)) rep(1, ROWS) else pmax(values(WEIGHTS, number), values(WEIGHTS, boolean), na.rm = TRUE)
labels[given == 0] <- NA`;

const SPLIT = `# Logit Lab's stratified split, drawn by the same generator. Its 32-bit arithmetic is done in halves.
times <- function(a, b) ((a %/% 65536 * b) %% 65536 * 65536 + a %% 65536 * b) %% 2^32
fold <- function(a, bits) bitwXor(a %/% 65536, a %/% 2^bits %/% 65536) * 65536 + bitwXor(a %% 65536, a %/% 2^bits %% 65536)
scramble <- function(a) fold(times(fold(times(fold(a %% 2^32, 16), 0x21f0aaad), 15), 0x735a2d97), 15)
order <- which(!is.na(labels))
draws <- scramble(scramble(scramble(SEED) + 1) + times(seq_along(order), 0x9e3779b9)) / 2^32
for (i in seq_along(order)) {
  pair <- c(i, i + floor(draws[i] * (length(order) - i + 1)))
  order[pair] <- order[rev(pair)]
}
train <- !is.na(labels)
for (rows in split(order, labels[order])) {
  train[head(rows, max(0, min(floor(TEST_FRACTION * length(rows) + 0.5), length(rows) - 2)))] <- FALSE
}`;

const PREPARATION = `for (rule in REQUIRED) {
  found <- values(rule$column, rule$how)
  train <- train & (if (is.function(rule$how)) !is.na(found) else found == 0)
}
if (sum(train) != TRAINING_ROWS) stop(MISMATCH)

y <- labels[train]
weight <- given[train]
if (BALANCED) weight <- weight / ave(weight, y, FUN = sum)
weight <- weight / mean(weight)

field <- function(name) sapply(FEATURES, \`[[\`, name)
X <- sapply(FEATURES, function(feature) values(feature$column, feature$how)[train])
means <- apply(X, 2, weighted.mean, weight, na.rm = TRUE)
X[is.na(X)] <- means[col(X)[is.na(X)]]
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
  const refit = refitOf(model);
  const caveats = [...refit.caveats];
  if (refit.groups.levels) caveats.push("glmnet cannot select a text column's levels together.");
  const grouping = `, type.multinomial = "${refit.groups.classes ? 'grouped' : 'ungrouped'}"`;
  const family = model.classes.length === 2 ? '"binomial"' : `"multinomial"${grouping}`;
  return paragraphs([
    `# Refits the Logit Lab model of ${quoted(model.target)} with glmnet, on the same rows and at the same strength.
# Usage: Rscript this_script.R [DATA]${caveatComments(caveats)}
suppressMessages(library(glmnet))
if (!l10n_info()$\`UTF-8\`) invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))`,
    READERS,
    constants(model, refit),
    READING,
    SPLIT,
    `${PREPARATION}
fit <- do.call(glmnet, c(accuracy, list(
  x = Z, y = factor(y), weights = weight, family = ${family},
  alpha = ${model.fit.l1Ratio}, lambda = lambdas, penalty.factor = factors, standardize = FALSE
)))`,
    COMPARISON,
  ]);
}

function constants({ options, data, fit, intercepts }: Model, refit: Refit): string {
  const source = (position: number, kind: string, keys: string[]): string =>
    `column = ${position + 1}, how = ${kind === 'text' ? vector(keys) : kind}`;
  const features = refit.features.map(
    ({ name, position, kind, keys, factor, mean, weights }) =>
      `list(name = ${rString(name)}, ${source(position, kind, keys)}, factor = ${factor}, mean = ${mean}, weights = ${vector(weights)})`,
  );
  const required = refit.required.map(({ position, kind, missing }) => `list(${source(position, kind, missing)})`);
  return `DATA <- ${rString(refit.file)}
ENCODING <- ${rString(options.encoding ?? 'UTF-8-BOM')}
DELIMITERS <- ${vector(refit.delimiters)}
ROWS <- ${data.rows}; COLUMNS <- ${data.columns.length}; TRAINING_ROWS <- ${fit.trainRows}
TEST_FRACTION <- ${refit.testFraction}; SEED <- ${options.seed}; LAMBDA <- ${fit.lambda}
# Columns are given by their place in the file.
TARGET <- ${refit.target + 1}; WEIGHTS <- ${refit.weights === null ? 'NULL' : refit.weights + 1}
CLASSES <- ${vector(refit.classKeys)}
ONE_AGAINST_REST <- ${refit.oneAgainstRest ? 'TRUE' : 'FALSE'}; BALANCED <- ${options.balanced ? 'TRUE' : 'FALSE'}
# A row is dropped if one of these columns is missing. \`how\` is the column's reader, or its missing marks.
${list('REQUIRED', required)}
# \`how\` is a reader or a level. The mean and the weights are Logit Lab's, for comparison only.
${list('FEATURES', features)}
INTERCEPTS <- ${vector(intercepts)}
MISMATCH <- ${rString(MISMATCH)}`;
}
