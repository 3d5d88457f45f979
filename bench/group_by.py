import os
import resource
import sys

import pandas

columns = ["race", "sex", "said", "label"]
print(pandas.read_csv(sys.argv[1], usecols=columns).groupby(columns).size())
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
os.write(3, b'{"megabytes": %d}\n' % peak)
