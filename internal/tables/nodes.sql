-- name: nodes
SELECT form_id, birthday, players, options FROM cgt_form
