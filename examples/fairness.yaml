# yaml-language-server: $schema=../spec.schema.json
formatVersion: 1
input: loans.csv
group: sex
prediction: approved
label: repaid
criterion: equal-opportunity
tolerance: 0.05
