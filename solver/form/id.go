package form

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
)

// An ID names a form by its tree alone, so it is the same in every ruleset, database and release.
// The zero ID means that there is none.
type ID [16]byte

// Hash returns the ID of the form with these options, one list for each player.
// It sorts each list in place; a list must not repeat an option.
func Hash(options [][]ID) ID {
	var room [512]byte
	data := append(room[:0], byte(len(options)))
	for _, side := range options {
		slices.SortFunc(side, ID.Compare)
		data = binary.BigEndian.AppendUint32(data, uint32(len(side)))
		for i := range side {
			data = append(data, side[i][:]...)
		}
	}
	sum := sha256.Sum256(data)
	return ID(sum[:16])
}

// ParseID reads an ID written as a UUID, with or without hyphens.
func ParseID(text string) (ID, error) {
	raw, err := hex.DecodeString(strings.ReplaceAll(strings.TrimSpace(text), "-", ""))
	if err != nil || len(raw) != len(ID{}) {
		return ID{}, input.Errorf("%.60q is not a form id: expected 32 hexadecimal digits", text)
	}
	return ID(raw), nil
}

// Compare orders IDs by their bytes, as PostgreSQL orders UUIDs.
func (id ID) Compare(other ID) int { return bytes.Compare(id[:], other[:]) }

// IsZero reports whether id stands for no form.
func (id ID) IsZero() bool { return id == ID{} }

// String writes id as a UUID.
func (id ID) String() string {
	var digits [2 * len(id)]byte
	hex.Encode(digits[:], id[:])
	h := string(digits[:])
	return h[:8] + "-" + h[8:12] + "-" + h[12:16] + "-" + h[16:20] + "-" + h[20:]
}
