package conway

import (
	"cmp"
	"math/big"
	"math/bits"
	"strconv"
)

// A dyadic is the rational n/2^exp in lowest terms, of any size. The zero dyadic is 0.
type dyadic struct {
	n   int64    // the numerator, if it has at most smallBits bits
	big *big.Int // otherwise the numerator; never modified
	exp int
}

// smallBits leaves room to add two small numerators without overflow.
const smallBits = 61

func newDyadic(n int64, exp int) dyadic {
	if n == 0 {
		return dyadic{}
	}
	shift := min(exp, bits.TrailingZeros64(uint64(n)))
	n, exp = n>>shift, exp-shift
	if n <= -1<<smallBits || n >= 1<<smallBits {
		return dyadic{big: big.NewInt(n), exp: exp}
	}
	return dyadic{n: n, exp: exp}
}

// newBigDyadic takes ownership of n.
func newBigDyadic(n *big.Int, exp int) dyadic {
	if n.Sign() == 0 {
		return dyadic{}
	}
	shift := min(exp, int(n.TrailingZeroBits()))
	n.Rsh(n, uint(shift))
	if n.BitLen() <= smallBits {
		return dyadic{n: n.Int64(), exp: exp - shift}
	}
	return dyadic{big: n, exp: exp - shift}
}

func integer(n int64) dyadic { return newDyadic(n, 0) }

// unit returns 1/2^exp.
func unit(exp int) dyadic { return dyadic{n: 1, exp: exp} }

// scaled returns x*2^exp if that is small. The exponent must be at least x.exp.
func (x dyadic) scaled(exp int) (int64, bool) {
	shift := exp - x.exp
	if x.big != nil || x.n != 0 && bits.Len64(uint64(max(x.n, -x.n)))+shift > smallBits {
		return 0, false
	}
	return x.n << shift, true
}

// bigScaled returns x*2^exp as a new integer. The exponent must be at least x.exp.
func (x dyadic) bigScaled(exp int) *big.Int {
	n := x.big
	if n == nil {
		n = big.NewInt(x.n)
	}
	return new(big.Int).Lsh(n, uint(exp-x.exp))
}

func (x dyadic) add(y dyadic) dyadic {
	exp := max(x.exp, y.exp)
	if a, ok := x.scaled(exp); ok {
		if b, ok := y.scaled(exp); ok {
			return newDyadic(a+b, exp)
		}
	}
	sum := x.bigScaled(exp)
	return newBigDyadic(sum.Add(sum, y.bigScaled(exp)), exp)
}

func (x dyadic) neg() dyadic {
	if x.big != nil {
		return dyadic{big: new(big.Int).Neg(x.big), exp: x.exp}
	}
	return dyadic{n: -x.n, exp: x.exp}
}

func (x dyadic) sub(y dyadic) dyadic { return x.add(y.neg()) }

func (x dyadic) half() dyadic {
	if x.big != nil {
		return newBigDyadic(new(big.Int).Set(x.big), x.exp+1)
	}
	return newDyadic(x.n, x.exp+1)
}

func (x dyadic) sign() int {
	if x.big != nil {
		return x.big.Sign()
	}
	return cmp.Compare(x.n, 0)
}

func (x dyadic) compare(y dyadic) int { return x.sub(y).sign() }

// floor rounds x down to a multiple of 1/2^exp.
func (x dyadic) floor(exp int) dyadic {
	switch {
	case x.exp <= exp:
		return x
	case x.big != nil:
		return newBigDyadic(new(big.Int).Rsh(x.big, uint(x.exp-exp)), exp)
	}
	return newDyadic(x.n>>(x.exp-exp), exp)
}

// words is about the size of x in memory and in print, and so the cost of arithmetic on it.
func (x dyadic) words() int {
	if x.big != nil {
		return (x.big.BitLen() + x.exp) / 64
	}
	return x.exp / 64
}

func (x dyadic) rat() *big.Rat {
	if x.big == nil && x.exp <= smallBits {
		return big.NewRat(x.n, 1<<x.exp)
	}
	return new(big.Rat).SetFrac(x.bigScaled(x.exp), unit(0).bigScaled(x.exp))
}

func (x dyadic) String() string {
	switch {
	case x.big != nil && x.exp == 0:
		return x.big.String()
	case x.big != nil || x.exp > smallBits:
		return x.bigScaled(x.exp).String() + "/" + unit(0).bigScaled(x.exp).String()
	case x.exp == 0:
		return strconv.FormatInt(x.n, 10)
	}
	return strconv.FormatInt(x.n, 10) + "/" + strconv.FormatInt(1<<x.exp, 10)
}
