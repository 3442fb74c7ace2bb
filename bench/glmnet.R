# Times glmnet on the matrix that bench/peers.ts wrote. Arguments: folder, L1 ratio, "path" or "cv".
suppressMessages(library(glmnet))
arguments <- commandArgs(trailingOnly = TRUE)
setwd(arguments[1])
ratio <- as.numeric(arguments[2])
numbers <- function(name, what = "double") readBin(name, what, file.size(name) / ifelse(what == "double", 8, 4))

y <- numbers("labels", "integer")
x <- if (file.exists("starts")) {
  starts <- numbers("starts", "integer")
  Matrix::sparseMatrix(i = numbers("rows", "integer"), p = starts, x = numbers("values"), index1 = FALSE,
                       dims = c(length(y), length(starts) - 1))
} else matrix(numbers("values"), length(y))
family <- if (max(y) > 1) "multinomial" else "binomial"

median_seconds <- function(work) {
  times <- c()
  while (length(times) < 15 && sum(times) < ifelse(length(times) < 3, 10, 1)) {
    started <- Sys.time()
    work()
    times <- c(times, as.numeric(Sys.time() - started, units = "secs"))
  }
  median(times)
}

# Its own grid, with its early stop, is the cheapest for glmnet. We are given the lambdas that it reached.
fit <- glmnet(x, y, family, alpha = ratio)
seconds <- if (arguments[3] == "cv") {
  median_seconds(function() cv.glmnet(x, y, family = family, alpha = ratio, lambda = fit$lambda, foldid = numbers("folds", "integer")))
} else median_seconds(function() glmnet(x, y, family, alpha = ratio))

scales <- numbers("scales")
penalty <- function(beta) ratio * Matrix::colSums(abs(beta * scales)) + (1 - ratio) / 2 * Matrix::colSums((beta * scales)^2)
penalties <- if (family == "binomial") penalty(fit$beta) else Reduce(`+`, lapply(fit$beta, penalty))
links <- predict(fit, x)
losses <- if (family == "binomial") -colMeans(plogis((2 * y - 1) * links, log.p = TRUE)) else {
  apply(links, 3, function(link) mean(log(rowSums(exp(link))) - link[cbind(seq_along(y), y + 1)]))
}
list_of <- function(values) paste(sprintf("%.17g", values), collapse = ",")
cat(sprintf('{"seconds":%g,"lambdas":[%s],"objectives":[%s]}', seconds, list_of(fit$lambda), list_of(losses + fit$lambda * penalties)))
