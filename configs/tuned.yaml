# Choose k and lambda on the dev split, and report that one point on test.
select: dev
k: {from: 1.0, to: 2.0, step: 0.25}
lambda: {from: 0.5, to: 1.0, step: 0.1}
