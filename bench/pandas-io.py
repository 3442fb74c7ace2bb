"""Prints the seconds that pandas takes to read a CSV file or, given a second path, to read it and write it there."""
import statistics
import sys
import timeit

import pandas as pd

source, *target = sys.argv[1:]
if target:
    print(timeit.timeit(lambda: pd.read_csv(source).to_csv(target[0], index=False), number=1))
else:
    print(statistics.median(timeit.repeat(lambda: pd.read_csv(source), number=1, repeat=5)))
