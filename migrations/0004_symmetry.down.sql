DROP FUNCTION reflect, turn, normalise, cgt_mirror_sixths, cgt_sixths, cgt_move_board;
