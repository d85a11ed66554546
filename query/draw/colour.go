package draw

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
