"""Times scikit-learn's L1 solvers at one lambda, each at the loosest tolerance that reaches the given objective.

Arguments: the folder that bench/peers.ts wrote, lambda, the objective to reach, and a time limit for one fit.
"""
import json
import sys
import time
import warnings

import numpy as np
from sklearn.linear_model import LogisticRegression

warnings.simplefilter("ignore")
folder, strength, goal, limit = sys.argv[1], *map(float, sys.argv[2:5])
y = np.fromfile(f"{folder}/labels", np.int32)
x = np.fromfile(f"{folder}/values").reshape(-1, len(y)).T
x = np.ascontiguousarray((x - x.mean(0)) / x.std(0))


def attempt(**settings):
    started = time.perf_counter()
    model = LogisticRegression(l1_ratio=1, C=1 / (len(y) * strength), random_state=0, **settings).fit(x, y)
    seconds = time.perf_counter() - started
    loss = np.logaddexp(0, (1 - 2 * y) * model.decision_function(x)).mean()
    return seconds, loss + strength * np.abs(model.coef_).sum() <= goal


# liblinear penalizes the intercept, unless its column is made large.
ladders = {
    "liblinear": [dict(tol=10 ** (-step / 2), intercept_scaling=scale, max_iter=1000) for step in range(4, 15) for scale in (10, 100)],
    "saga": [dict(tol=0, max_iter=round(3 * 1.5**step)) for step in range(20)],
}
results = {}
for solver, ladder in ladders.items():
    for settings in ladder:
        seconds, reached = attempt(solver=solver, **settings)
        if reached:
            results[solver] = float(np.median([seconds] + [attempt(solver=solver, **settings)[0] for _ in range(2)]))
        if reached or seconds > min([limit, *results.values()]):
            break
fastest = min(results, key=results.get, default=None)
print(json.dumps({"solver": fastest, "seconds": results.get(fastest)}))
