# What an R user runs to get from a CSV file, with the target y, to a cross-validated L1 model.
suppressMessages({ library(data.table); library(glmnet) })
table <- fread(commandArgs(trailingOnly = TRUE)[1], nThread = 1)
fit <- cv.glmnet(as.matrix(table[, !"y"]), table$y, family = "binomial")
cat(fit$lambda.min)
