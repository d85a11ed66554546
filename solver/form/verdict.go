package form

// A three-player form is judged under five conventions as it is made, at the cost of one OR an option.

// A verdict packs what happens when one player starts.
type verdict uint16

// A set has a bit for each player who may still win.
type set uint8

const everyone set = 7

// undecided stands in place of the winner of elimination.
const undecided = 3

func (v verdict) podium() int      { return int(v & 3) }
func (v verdict) elimination() int { return int(v >> 2 & 3) }
func (v verdict) straffin() set    { return set(v >> 4 & 7) }
func (v verdict) revenge() set     { return set(v >> 7 & 7) }

// The starter wins a duel, once the third player is eliminated, if these bits are set.
const (
	beatsNext     verdict = 1 << 10
	beatsPrevious verdict = 1 << 11
)

// results has a bit for each result that some option of one player has.
type results uint32

const (
	podiumAt      = 0
	eliminationAt = 4
	straffinAt    = 8
	revengeAt     = 16

	winsDuelWithNext     results = 1 << 24
	winsDuelWithPrevious results = 1 << 25
)

// Lookups, since % is slow.
var (
	next     = [3]int{1, 2, 0}
	previous = [3]int{2, 0, 1}
)

// resultsFor says what a player gets by moving to an option with these verdicts.
func resultsFor(mover int, option *[3]verdict) results {
	v, w := option[next[mover]], option[previous[mover]]
	return 1<<(podiumAt+v.podium()) | 1<<(eliminationAt+v.elimination()) |
		1<<(straffinAt+v.straffin()) | 1<<(revengeAt+v.revenge()) |
		results(^v&beatsPrevious)<<13 | results(^w&beatsNext)<<15
}

func judge(seen [3]results) (verdicts [3]verdict) {
	for p, r := range seen {
		q := next[p]
		elimination := commonWinner(p, uint8(r>>eliminationAt&15))
		if r == 0 { // p leaves, and the other two duel
			elimination = previous[p]
			if seen[q]&winsDuelWithNext != 0 {
				elimination = q
			}
		}
		podium := previous[p]
		if r>>p&1 != 0 {
			podium = p
		} else if r>>q&1 != 0 {
			podium = q
		}
		verdicts[p] = verdict(podium) | verdict(elimination)<<2 |
			verdict(straffinRule[p][uint8(r>>straffinAt)])<<4 | verdict(revengeRule[p][uint8(r>>revengeAt)])<<7 |
			verdict(r>>14)&(beatsNext|beatsPrevious)
	}
	return verdicts
}

// commonWinner is the mover if he can win, else the winner of all his options, else undecided.
func commonWinner(mover int, winners uint8) int {
	switch {
	case winners>>mover&1 != 0:
		return mover
	case winners == 1<<next[mover]:
		return next[mover]
	case winners == 1<<previous[mover]:
		return previous[mover]
	}
	return undecided
}

// For each mover, and each choice of sets among his options' results, the result of the position.
var straffinRule, revengeRule = setRules()

func setRules() (straffin, revenge [3][256]set) {
	for p := range 3 {
		self := set(1) << p
		for seen := range 256 {
			var all, hopeful set
			for s := set(1); s <= everyone; s++ {
				if seen>>s&1 != 0 {
					all |= s
					if s&self != 0 {
						hopeful |= s
					}
				}
			}
			switch {
			case seen == 0:
				straffin[p][seen], revenge[p][seen] = 1<<previous[p], 1<<previous[p]
				continue
			case seen>>self&1 != 0:
				straffin[p][seen], revenge[p][seen] = self, self
				continue
			}
			straffin[p][seen], revenge[p][seen] = all, all&^self
			if hopeful != 0 {
				straffin[p][seen] = hopeful
			}
			if seen == 1<<all {
				revenge[p][seen] = all
			}
		}
	}
	return straffin, revenge
}

// Indexed by set. Last-move has exactly Straffin's wins.
const (
	setLetters      = "?LCrRclQ"
	lastMoveLetters = "?LCQRQQQ"
	winnerLetters   = "LCRQ"
)

func appendOutcomes(text []byte, v *[3]verdict) []byte {
	return append(text,
		winnerLetters[v[0].podium()], winnerLetters[v[1].podium()], winnerLetters[v[2].podium()],
		lastMoveLetters[v[0].straffin()], lastMoveLetters[v[1].straffin()], lastMoveLetters[v[2].straffin()],
		winnerLetters[v[0].elimination()], winnerLetters[v[1].elimination()], winnerLetters[v[2].elimination()],
		setLetters[v[0].straffin()], setLetters[v[1].straffin()], setLetters[v[2].straffin()],
		setLetters[v[0].revenge()], setLetters[v[1].revenge()], setLetters[v[2].revenge()])
}
