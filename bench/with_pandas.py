"""The benchmark's jobs in pandas: python with_pandas.py JOB FILE

Each reads only the columns that it needs and computes the rates, with no interval and no check of the values.
"""

import json
import os
import resource
import sys

import pandas

GROUPS = ["race", "sex"]
AUDITED = [*GROUPS, "said", "label"]


def audit(path):
    return pandas.read_csv(path, usecols=AUDITED).groupby(AUDITED).size()


def score(path):
    rows = pandas.read_csv(path, usecols=[*GROUPS, "score", "label"])
    bands = rows.groupby([*GROUPS, rows.score >= 0.5, pandas.qcut(rows.score, 10), "label"], observed=True).size()
    # A group's AUC follows from the mean rank of its positive rows.
    ranks = [rows.groupby(group).score.rank().groupby([rows[group], rows.label]).mean() for group in GROUPS]
    return bands, ranks


def plan(path):
    rows = pandas.read_csv(path, usecols=["id", "race", "said", "proxy"])
    return rows.groupby(["race", "said", "proxy"]).sample(150, random_state=1)


print(globals()[sys.argv[1]](sys.argv[2]))
used = resource.getrusage(resource.RUSAGE_SELF)
megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
os.write(3, json.dumps({"megabytes": megabytes, "cpu": used.ru_utime + used.ru_stime}).encode())
