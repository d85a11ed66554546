DROP VIEW file_rows;
DROP TABLE cgt_file_row;
