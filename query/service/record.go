package service

import (
	"bytes"
	"strconv"
	"strings"
)

// A record is a row in the making, in PostgreSQL's text form.
type record []byte

func (r record) comma() record {
	if len(r) == 0 {
		return append(r, '(')
	}
	return append(r, ',')
}

// text adds a field, which is NULL if empty.
func (r record) text(field string) record {
	for i := range len(field) {
		if needsQuotes[field[i]] {
			return appendQuoted(r.comma(), []byte(field))
		}
	}
	return append(r.comma(), field...)
}

// count adds a number, which is NULL if negative.
func (r record) count(n int64) record {
	if n < 0 {
		return r.comma()
	}
	return strconv.AppendInt(r.comma(), n, 10)
}

func (r record) end() record { return append(r, ')') }

var needsQuotes = [256]bool{'(': true, ')': true, ',': true, '"': true, '\\': true}

// appendQuoted quotes a field of a record or an element of an array, which have the same rules.
func appendQuoted(to, text []byte) []byte {
	if bytes.IndexByte(text, '"') >= 0 || bytes.IndexByte(text, '\\') >= 0 {
		text = []byte(escaper.Replace(string(text)))
	}
	to = append(to, '"')
	to = append(to, text...)
	return append(to, '"')
}

var escaper = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

// appendArray appends an array of so many records. One that is left empty is NULL.
func appendArray(to []byte, length int, fill func(i int, empty record) (record, error)) ([]byte, error) {
	to = append(to, '{')
	var row record
	for i := range length {
		var err error
		row, err = fill(i, row[:0])
		if err != nil {
			return nil, err
		}
		if i > 0 {
			to = append(to, ',')
		}
		if len(row) == 0 {
			to = append(to, "NULL"...)
		} else {
			to = appendQuoted(to, row)
		}
		if len(to) > maxReplyBytes {
			return nil, errLongReply
		}
	}
	return append(to, '}'), nil
}
