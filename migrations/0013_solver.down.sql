DROP FUNCTION cgt_ask, cgt_refuse_text CASCADE;
DROP TYPE cgt_solution, cgt_legal_move, cgt_comparison CASCADE;
DROP DOMAIN cgt_game CASCADE;
