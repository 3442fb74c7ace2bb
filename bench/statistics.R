# Times R's version of each of the statistician's features, on a table in memory. Usage: statistics.R FILE
d <- data.table::fread(commandArgs(TRUE)[1], data.table = FALSE)
y <- d[[ncol(d)]]
x <- as.matrix(d[-c(1, ncol(d))])
for (name in c("glmnet", "logistf", "sandwich")) loadNamespace(name)
cv <- function(x, ...) glmnet::cv.glmnet(x, y, family = "binomial", ...)
work <- list(
  firth = function() logistf::logistf(y ~ x),
  robust = function() sandwich::vcovCL(glm(y ~ x, binomial), cluster = d[[1]], type = "HC0"),
  relax = function() cv(x, relax = TRUE),
  bound = function() cv(x, lower.limits = c(-0.1, rep(-Inf, ncol(x) - 1)), upper.limits = c(0.1, rep(Inf, ncol(x) - 1))),
  offset = function() cv(x[, -1], offset = x[, 1]),
  unscaled = function() cv(x, standardize = FALSE),
  stable = function() for (half in 1:50) {
    rows <- sample(length(y), length(y) / 2)
    glmnet::glmnet(x[rows, ], y[rows], "binomial", dfmax = max(1, floor(sqrt(0.2 * ncol(x)))))
  }
)
seconds <- function(job) {
  times <- system.time(job())[["elapsed"]]
  while (length(times) < 15 && sum(times) < 1) times <- c(times, system.time(job())[["elapsed"]])
  median(times)
}
cat(jsonlite::toJSON(lapply(work, seconds), auto_unbox = TRUE))
