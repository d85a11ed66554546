-- More rows as the release 1995e34 writes them. Run 11 is a dataset with the empty board, and with
-- monotonic complete at size 0. Run 12 is an import of impartial, stopped before its first group was published.
INSERT INTO cgt_run (source, status, positions_added, version)
VALUES ('dataset small', 'done', 3, 'devel'), ('impartial --max-size 0 --components 1', 'running', 0, 'devel');
INSERT INTO cgt_ruleset VALUES ('impartial', 3, 'last-move');
INSERT INTO cgt_position (birthday, size, components, run_id, form_id, ruleset, position, outcome, details) VALUES
    (0, 0, 1, 11, '4546aae5-6f19-e1a2-c3d5-5223a8aa34f9', 'rhombination', '0', 'RLC', NULL),
    (NULL, 0, 1, 11, NULL, 'monotonic', 'm=0 n=0', 'A', '{"to_move": "A", "best_moves": "1"}'),
    (NULL, 0, 1, 11, NULL, 'monotonic', 'm=0 n=0 on=Q', 'A', '{"to_move": "A", "best_moves": "0"}');
INSERT INTO cgt_coverage VALUES ('rhombination', 0, 1, 1, NULL), ('monotonic', 0, 1, 2, 2);
INSERT INTO cgt_census VALUES ('rhombination', 0, 1, 'RLC', 0, 1), ('monotonic', 0, 1, 'A', NULL, 2);

INSERT INTO cgt_batch (batch_id, run_id, ruleset, size, components, shards, expected, exact) OVERRIDING SYSTEM VALUE
VALUES (1000, 12, 'impartial', 0, 1, 1, 1, true);
INSERT INTO cgt_shard VALUES (1000, 0, 1, '[{"outcome": "RLC", "birthday": 0, "positions": 1}]');
CREATE TABLE cgt_position_1000 (LIKE cgt_position, CHECK (ruleset = 'impartial' AND size = 0 AND components = 1));
CREATE TABLE cgt_form_1000 AS SELECT * FROM cgt_form WHERE form_id = '4546aae5-6f19-e1a2-c3d5-5223a8aa34f9';
INSERT INTO cgt_position_1000 (birthday, size, components, run_id, form_id, ruleset, position, outcome)
VALUES (0, 0, 1, 12, '4546aae5-6f19-e1a2-c3d5-5223a8aa34f9', 'impartial', '0', 'RLC');
