package form

// MaxPlayers is the largest number of players in a game.
const MaxPlayers = 26

// PlayerNames returns one character for each player in turn order: LR for two players, LCR
// for three, and 1 to 9 followed by a to q for more. Players are numbered from 0 in that order.
func PlayerNames(players int) string {
	switch players {
	case 2:
		return "LR"
	case 3:
		return "LCR"
	}
	return "123456789abcdefghijklmnopq"[:players]
}
