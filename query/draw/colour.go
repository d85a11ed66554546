package draw

import (
	"encoding/hex"
	"fmt"
	"math"
)

// A Colour is six hexadecimal digits: red, green, blue.
type Colour string

const (
	ink     Colour = "22272E"
	grey    Colour = "667080"
	rule    Colour = "A9A79F"
	faint   Colour = "DDDBD4"
	surface Colour = "F3EEE0"
	pale    Colour = "FAF8F2"
	green   Colour = "009E73" // of an edge of Hackenbush that either player may cut
	white   Colour = "FFFFFF"
)

// palette is from Okabe and Ito's Color Universal Design, whose colours stay apart under the
// common kinds of colour blindness. Their yellow is left out: it vanishes on white.
var palette = [...]Colour{"0072B2", green, "D55E00", "CC79A7", "E69F00", "56B4E9", "000000"}

// PlayerColour returns the colour of a player, numbered from 0. Left is blue and Right vermilion,
// whether or not a green Center sits between them. Colours repeat after seven players, so
// pictures also name the player of each edge.
func PlayerColour(players, player int) Colour {
	if players == 2 {
		player *= 2
	}
	return palette[player%len(palette)]
}

// leastContrast is what the Web Content Accessibility Guidelines ask of text.
const leastContrast = 4.5

// forText darkens a colour until text in it can be read on a pale page, and so white text on it.
func (c Colour) forText() Colour {
	for contrast(c, pale) < leastContrast {
		rgb := c.channels()
		for i, channel := range rgb {
			rgb[i] = byte(0.97 * float64(channel))
		}
		c = Colour(fmt.Sprintf("%X", rgb))
	}
	return c
}

func (c Colour) channels() []byte {
	rgb, _ := hex.DecodeString(string(c)) // every colour is a constant of this file, or made from one
	return rgb
}

// contrast is the ratio that those guidelines define.
func contrast(c, d Colour) float64 {
	a, b := c.luminance()+0.05, d.luminance()+0.05
	return max(a, b) / min(a, b)
}

func (c Colour) luminance() (sum float64) {
	weights := [...]float64{0.2126, 0.7152, 0.0722}
	for i, channel := range c.channels() {
		share := float64(channel) / 255
		linear := share / 12.92
		if share > 0.04045 {
			linear = math.Pow((share+0.055)/1.055, 2.4)
		}
		sum += weights[i] * linear
	}
	return sum
}
