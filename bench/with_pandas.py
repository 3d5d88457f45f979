"""The benchmark's jobs in pandas: python with_pandas.py JOB FILE

Each reads only the columns that it needs and computes the rates, with no interval and no check of the values.
"""

import json
import os
import resource
import sys
from itertools import combinations

import pandas

GROUPS = ["race", "sex"]
AUDITED = [*GROUPS, "said", "label"]


def audit(path, **options):
    return pandas.read_csv(path, usecols=AUDITED, **options).groupby(AUDITED).size()


def titled(path):
    return audit(path, skiprows=1)


def parquet(path):
    return pandas.read_parquet(path, columns=AUDITED).groupby(AUDITED).size()


def score(path):
    rows = pandas.read_csv(path, usecols=[*GROUPS, "score", "label"])
    bands = rows.groupby([*GROUPS, rows.score >= 0.5, pandas.qcut(rows.score, 10), "label"], observed=True).size()
    # A group's AUC follows from the mean rank of its positive rows.
    ranks = [rows.groupby(group).score.rank().groupby([rows[group], rows.label]).mean() for group in GROUPS]
    return bands, ranks


def plan(path):
    rows = pandas.read_csv(path, usecols=["id", "race", "said", "proxy"])
    return rows.groupby(["race", "said", "proxy"]).sample(150, random_state=1)


def probabilities(path):
    rows = pandas.read_csv(path, usecols=lambda name: name in ("said", "label") or name.startswith("p_"))
    return rows.groupby(["said", "label"]).sum()


def clusters(path):
    rows = pandas.read_csv(path, usecols=[*AUDITED, "household"])
    return rows.groupby([*AUDITED, rows.household % 256]).size()


def compare(path):
    rows = pandas.read_csv(path, usecols=[*AUDITED, "score"])
    return rows.groupby([*AUDITED, rows.score >= 0.6]).size()


def trend(path):
    rows = pandas.read_csv(path, usecols=[*AUDITED, "day"], parse_dates=["day"])
    return rows.groupby([*AUDITED, rows.day.dt.to_period("M")]).size()


def subgroups(path):
    attributes = [*GROUPS, "region", "age", "hours", "proxy"]
    cells = pandas.read_csv(path, usecols=[*attributes, "said"]).groupby(attributes).said.agg(["size", "sum"])
    return [cells.groupby(list(three)).sum() for three in combinations(attributes, 3)]


def numeric(path):
    rows = pandas.read_csv(path, usecols=[*GROUPS, "score", "label"])
    error = rows.score - rows.label
    return rows.assign(error=error, absolute=error.abs(), squared=error**2).groupby(GROUPS).mean()


print(globals()[sys.argv[1]](sys.argv[2]))
used = resource.getrusage(resource.RUSAGE_SELF)
megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
os.write(3, json.dumps({"megabytes": megabytes, "cpu": used.ru_utime + used.ru_stime}).encode())
