package features

import (
	"fmt"
	"strings"
	"testing"
)

func TestDecimals(t *testing.T) {
	for text, want := range map[string]string{
		"none":            "[]",
		"0,-3,5/4":        "[0 -3 1.25]",
		"-1/1048576":      "[-0.00000095367431640625]",
		"2/3":             "[0." + strings.Repeat("6", 30) + "7]",
		"1/3000000000000": "[0.000000000000" + strings.Repeat("3", 32) + "]",
	} {
		if got := fmt.Sprint(vector(text)); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}
