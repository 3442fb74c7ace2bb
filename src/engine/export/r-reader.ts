// The R that reads the columns of a training file. Training took every cell, so it refuses none: it gives NA.
import { WORD_BREAKS } from '../features/expression.js';
import { CLOCK, MONTHS, TIME, WEEKDAY, YEAR_LAST } from '../table/dates.js';
import { REWRITTEN_NUMBER } from '../table/levels.js';
import { DRESSED, LIMIT_SIGN, WITH_COMMA, WITH_POINT } from '../table/numbers.js';
import { OTHER_LEVEL } from '../table/table.js';
import { ERROR_VALUE, MISSING_MARKS } from '../table/words.js';
import { readersOf, type Cell, type Reader } from './program.js';
import { CLEAR_DATES, FALSE_KEYS, MISSING_KEYS, respellings, TRUE_KEYS, withOneSigma } from './spellings.js';

/** R's strings cannot hold a NUL, and its reader drops them. */
export function rString(text: string): string {
  const escape = (character: string): string => `\\U{${character.codePointAt(0)!.toString(16)}}`;
  const bare = text.replaceAll('\0', '').replace(/["\\]/g, '\\$&');
  return `"${bare.replace(/[^ -~]/gu, escape)}"`;
}

export function rKey(key: string): string {
  return rString(withOneSigma(key));
}

export function vector(values: Iterable<string | number>): string {
  return `c(${Array.from(values, (value) => (typeof value === 'string' ? rString(value) : value)).join(', ')})`;
}

/** One statement for each item: Rscript takes quadratic time over an expression of many lines. */
export function rList(name: string, items: string[]): string {
  return [`${name} <- list()`, ...items.map((item, index) => `${name}[[${index + 1}]] <- ${item}`)].join('\n');
}

const READ = `read <- function(input, text = cells[[input$place]]) {
  lowers <- is.null(input$matchCase) && input$reader %in% c("level", "words")
  odd <- grepl("[^ -~]", text, perl = TRUE)
  if (is.null(input$verbatim)) text[odd] <- chartr(${rString('！-～')}, "!-~", text[odd])
  for (at in which(lowers | !LOWERS)) text[odd] <- gsub(OLD[at], NEW[at], text[odd], fixed = TRUE)
  text <- sub("^' ?([=+@-])", "\\\\1", trimws(gsub(" +", " ", text)))
  values <- match.fun(paste0("read_", input$reader))(text, chartr("A-Z", "a-z", text), input)
  for (code in input$missingCodes) values[abs(values - code) <= 1e-15 * abs(code)] <- NA
  values
}

# A column for each group of the pattern, with NA where it does not match.
groups <- function(pattern, text) {
  found <- regexpr(pattern, text, perl = TRUE)
  start <- attr(found, "capture.start")
  parts <- substring(text, start, start + attr(found, "capture.length") - 1)
  matrix(replace(parts, found < 0, NA), length(text), dimnames = dimnames(start))
}
first <- function(a, b) ifelse(is.na(a), b, a)
value <- function(text) suppressWarnings(as.numeric(sub(",", ".", text)))`;

const READERS: Record<Reader, string> = {
  number: String.raw`read_number <- function(text, key, input) {
  text <- sub(${rString(LIMIT_SIGN.source)}, if (is.null(input$limitsAreMissing)) "" else "?", text, perl = TRUE)
  parts <- groups(${rString(DRESSED.source)}, gsub(${rString('[−–]')}, "-", sub("^[(] ?(.*?) ?[)]$", "\\1", text, perl = TRUE)))
  sign <- ifelse(grepl("^[(]", text) | grepl("[-(]", paste(parts[, 1], parts[, 3], parts[, 7])), -1, 1)
  power <- first(value(substring(parts[, 5], 2)), 0) - 2 * grepl("%", text)
  readings <- lapply(${vector([WITH_POINT.source, WITH_COMMA.source])}, function(pattern) {
    digits <- groups(pattern, ifelse(grepl("[0-9]", parts[, 4]), parts[, 4], "?"))
    sign * value(paste0("0", gsub("[^0-9]", "", digits[, 1]), ".", digits[, 2], "e", power))
  })
  Reduce(first, readings[if (identical(input$decimal, ",")) 2:1 else 1:2])
}`,
  boolean: `read_boolean <- function(text, key, input) ifelse(key %in% ${vector(TRUE_KEYS)}, 1,
  ifelse(key %in% ${vector(FALSE_KEYS)}, 0, NA))`,
  date: `read_date <- function(text, key, input) {
  key <- sub(${rString(WEEKDAY.source)}, "", key, perl = TRUE)
  TIME <- ${rString(TIME.source)}
  time <- groups(TIME, key)
  part <- function(at) first(value(time[, at]), 0)
  hours <- ifelse(time[, 4] %in% c("am", "pm"), part(1) %% 12 + 12 * (time[, 4] == "pm"), part(1))
  minutes <- hours * 60 + part(2) - ifelse(time[, 5] %in% "-", -1, 1) * (part(6) * 60 + part(7))
  days <- function(year, month, day) {
    year <- value(year) + ifelse(nchar(year) == 4, 0, ifelse(value(year) < 69, 2000, 1900))
    month <- first(value(month), pmatch(month, ${vector(MONTHS)}, duplicates.ok = TRUE))
    as.numeric(as.Date(paste(year, month, first(value(day), 1)), "%Y %m %d"))
  }
  key <- sub(TIME, "", key, perl = TRUE)
  clear <- lapply(${vector(CLEAR_DATES.map(({ source }) => source))}, function(pattern) {
    parts <- cbind(groups(pattern, key), day = "")
    days(parts[, "year"], parts[, "month"], parts[, "day"])
  })
  parts <- groups(${rString(YEAR_LAST.source)}, key)
  orders <- list(days(parts[, 4], parts[, 3], parts[, 1]), days(parts[, 4], parts[, 1], parts[, 3]))
  Reduce(first, c(clear, orders[if (identical(input$dateOrder, "mdy")) 2:1 else 1:2])) + (minutes * 60 + part(3)) / 86400
}`,
  time: `read_time <- function(text, key, input) {
  time <- groups(${rString(CLOCK.source)}, key)
  hours <- ifelse(time[, 4] == "", value(time[, 1]), value(time[, 1]) %% 12 + 12 * (time[, 4] == "pm"))
  hours + value(time[, 2]) / 60 + first(value(time[, 3]), 0) / 3600
}`,
  level: `read_level <- function(text, key, input) {
  if (!is.null(input$matchCase)) key <- ifelse(key %in% ${vector(MISSING_KEYS)}, key, text)
  if (is.null(input$verbatim)) key <- sub("(.)[.]$", "\\\\1", key)
  code <- ifelse(grepl(${rString(REWRITTEN_NUMBER.source)}, key), value(key), NA)
  is_mark <- key %in% ${vector(MISSING_MARKS)} | grepl(${rString(ERROR_VALUE.source)}, key, perl = TRUE)
  find <- function(key) match(key, input$keys)
  at <- first(find(key), ifelse(is_mark, find(""), match(code, input$codes, incomparables = NA)))
  first(input$labels[as.integer(at)], ifelse(is_mark | is.null(input$pooled), NA, ${rString(OTHER_LEVEL)}))
}`,
  words: String.raw`read_words <- function(text, key, input) {
  key <- sub("(.)[.]$", "\\1", key)
  ifelse(key %in% ${vector(MISSING_MARKS)} | grepl(${rString(ERROR_VALUE.source)}, key, perl = TRUE), "", paste("", key, ""))
}
WORD_BREAK <- ${rString(`[${WORD_BREAKS}]`)}
has_word <- function(text, word) grepl(paste0(WORD_BREAK, "\\Q", word, "\\E", WORD_BREAK), text, perl = TRUE)`,
};

/** Defines `read(input)` for the lists of `rInput`. */
export function rReader(cells: Cell[]): string[] {
  const steps = respellings(cells);
  const constants = `# Replacements that unify blanks, accents and letter case.
OLD <- ${vector(steps.map(([from]) => from))}
NEW <- ${vector(steps.map(([, to]) => to))}
LOWERS <- ${vector(steps.map(([, , lowers]) => Number(lowers)))}`;
  return [constants, READ, ...readersOf(cells, READERS)];
}

export function rInput({ reader, settings, aliases }: Cell, place: number): string {
  const fields = settings.map(
    ([field, value]) =>
      `${field} = ${value === true ? 'TRUE' : typeof value === 'string' ? rString(value) : vector(value)}`,
  );
  const keys = aliases.map(([key]) => (typeof key === 'string' ? rKey(key) : 'NA')).join(', ');
  const codes = aliases.map(([code]) => (typeof code === 'number' ? code : 'NA')).join(', ');
  const labels = vector(aliases.map(([, label]) => label));
  if (aliases.length > 0) fields.push(`keys = c(${keys}), codes = c(${codes}), labels = ${labels}`);
  return `list(${fields.join(', ')}, place = ${place}, reader = "${reader}")`;
}
