# Fits InterpretML's Explainable Boosting Machine with its defaults. Usage: ebm.py TRAIN TEST TARGET [LEFT_OUT...]
import json
import sys
import time

import pandas as pd
from interpret.glassbox import ExplainableBoostingClassifier
from sklearn.metrics import log_loss

train_path, test_path, target, *left_out = sys.argv[1:]
train, test = (pd.read_csv(path, na_values="?").drop(columns=left_out) for path in (train_path, test_path))
train_labels, test_labels = train.pop(target), test.pop(target)
started = time.perf_counter()
model = ExplainableBoostingClassifier(n_jobs=1).fit(train, train_labels)
seconds = time.perf_counter() - started
print(json.dumps({"logLoss": log_loss(test_labels, model.predict_proba(test), labels=model.classes_), "seconds": seconds}))
