"""Times pandas reading a CSV file, and reading and writing it. Arguments: the file, and a file to write."""
import json
import statistics
import sys
import timeit

import pandas as pd

source, target = sys.argv[1:3]
read = statistics.median(timeit.repeat(lambda: pd.read_csv(source), number=1, repeat=5))
copy = timeit.timeit(lambda: pd.read_csv(source).to_csv(target, index=False), number=1)
print(json.dumps({"read": read, "copy": copy}))
