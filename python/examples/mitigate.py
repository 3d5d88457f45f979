"""Train a model, audit it, reweigh its training rows, and test whether the gap narrowed.

Run from the root of a checkout: python python/examples/mitigate.py examples/loans.csv
"""

import sys

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

import fairbound

# The model learns from past approvals, which favoured men.
loans = pd.read_csv(sys.argv[1])
features = pd.get_dummies(loans[["score", "hours", "sex"]])
train, test = train_test_split(loans, test_size=0.5, random_state=0)
x_train, x_test = features.loc[train.index], features.loc[test.index]

old = LogisticRegression().fit(x_train, train["approved"]).predict(x_test)
audit = fairbound.audit_arrays(
    test["repaid"], old, sensitive_features=test["sex"], criterion="demographic-parity"
)
print(audit, end="\n\n")

weights = fairbound.rebalance(train, group="sex", label="approved").data["weight"]
new = LogisticRegression().fit(x_train, train["approved"], sample_weight=weights).predict(x_test)

comparison = fairbound.compare(
    test.assign(old=old, new=new),
    group="sex",
    baseline="old",
    prediction="new",
    label="repaid",
    criterion="demographic-parity",
)
print(comparison, end="\n\n")
print(comparison.to_frame()[["metric", "before", "after", "verdict"]])
