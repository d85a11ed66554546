DROP VIEW counterexamples, claims;
DROP TABLE cgt_counterexample, cgt_claim;
