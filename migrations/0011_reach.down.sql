DROP FUNCTION cgt_refuse_change CASCADE;
DROP VIEW claims, counterexamples;
ALTER TABLE cgt_claim DROP reads, DROP fingerprint, DROP version, DROP postponed_at;
ALTER TABLE cgt_counterexample DROP convention, DROP replayed_outcome;

CREATE VIEW claims AS
SELECT claim, statement, source, status, checked, checked_at, refuted_at, note, ruleset, shipped, query, time_limit
FROM cgt_claim;

CREATE VIEW counterexamples AS
SELECT claim, ruleset, g, x, detail, rank FROM cgt_counterexample;

COMMENT ON VIEW claims IS 'One row for each published or added claim. It is empty until cgtdb claims first runs.';
COMMENT ON COLUMN claims.claim IS 'Its name.';
COMMENT ON COLUMN claims.statement IS 'What it says.';
COMMENT ON COLUMN claims.source IS 'Who said it, and where.';
COMMENT ON COLUMN claims.status IS 'refuted, holds (within checked, which is no proof) or unchecked.';
COMMENT ON COLUMN claims.checked IS 'Exactly what the last check covered; NULL if nothing.';
COMMENT ON COLUMN claims.checked_at IS 'When that check ran; NULL if none has.';
COMMENT ON COLUMN claims.refuted_at IS 'When a check first found a counterexample; NULL unless refuted.';
COMMENT ON COLUMN claims.note IS 'What data it lacks, or why the last check stopped or failed; else NULL.';
COMMENT ON COLUMN claims.ruleset IS 'The ruleset that it is about; NULL for an added claim that names none.';
COMMENT ON COLUMN claims.shipped IS 'Whether it comes with cgtdb, rather than from cgtdb claims add.';
COMMENT ON COLUMN claims.query IS 'The query whose rows are its counterexamples; NULL if the solver searches for them.';
COMMENT ON COLUMN claims.time_limit IS 'How long a check of an added claim may take; NULL for a shipped one.';

COMMENT ON VIEW counterexamples IS 'One row for each piece of evidence against a claim: the smallest that its last check found.';
COMMENT ON COLUMN counterexamples.claim IS 'The refuted claim.';
COMMENT ON COLUMN counterexamples.ruleset IS 'The ruleset under which cgtdb solve reads g and x.';
COMMENT ON COLUMN counterexamples.g IS 'The game that breaks the claim; NULL if the claim''s query names none.';
COMMENT ON COLUMN counterexamples.x IS 'A second game, usually one to add to g; else NULL.';
COMMENT ON COLUMN counterexamples.detail IS 'How it breaks the claim.';
COMMENT ON COLUMN counterexamples.rank IS 'Its place among the claim''s evidence, from 1 for the smallest.';
