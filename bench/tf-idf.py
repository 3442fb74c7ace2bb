# From a file to TF-IDF with cross-validated L2. Usage: tf-idf.py TRAIN TEST
import json
import sys
import time

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegressionCV
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline

started = time.perf_counter()
train = pd.read_csv(sys.argv[1], keep_default_na=False)
words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
model = make_pipeline(words, LogisticRegressionCV(cv=10, scoring="neg_log_loss", max_iter=1000))
model.fit(train["column2"], train["column1"])
seconds = time.perf_counter() - started
test = pd.read_csv(sys.argv[2], keep_default_na=False)
print(json.dumps({"logLoss": log_loss(test["column1"], model.predict_proba(test["column2"])), "seconds": seconds}))
