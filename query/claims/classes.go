package claims

import (
	"fmt"
	"strings"
)

// A classTest finds a claim's counterexamples among the rows of surveys.
type classTest struct {
	// breaks and detail are SQL on such a row: whether its positions are counterexamples, and why.
	breaks, detail string
	// part words what the test checks, if that is less than the claim says of connected positions.
	// Surveys alone cannot then make the claim hold.
	part string
}

func (c Claim) with(test classTest) Claim {
	c.classes = &test
	return c
}

// hotterThanTwo is for berlekamp-temperature.
func hotterThanTwo() classTest {
	return classTest{breaks: `temperature > 2`, detail: `'temperature = ' || temperature`}
}

// inMissingClasses is for greene-conjecture-2.
func inMissingClasses() classTest {
	return classTest{breaks: `outcome IN ('LRC', 'CLR', 'RCL')`, detail: `'it is in ' || outcome`}
}

// bornBeforeTable3 is for greene-table-3. That no position is born earlier also needs the sums, which no survey has.
func bornBeforeTable3() classTest {
	var early []string
	for _, row := range table3 {
		classes := strings.Join(strings.Fields(row.classes), "', '")
		early = append(early, fmt.Sprintf(`outcome IN ('%s') AND birthday < %d`, classes, row.from))
	}
	return classTest{
		breaks: strings.Join(early, " OR "),
		detail: `format('it is in %s and born on day %s, before the table has it', outcome, birthday)`,
		part:   "the table's lower bounds",
	}
}
