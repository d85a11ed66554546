// Package dataset writes the contents of a database as a Frictionless data package of CSV
// files and scripts, and reads one back. It is not public API, but the format is: see docs/exporting.md.
package dataset

// FormatVersion changes whenever a reader of the older format would misread the newer.
// Format 3 always has positions, format 2 also has no scripts, and format 1 also gives the empty position one component.
const FormatVersion = 4

const (
	descriptorFile = "datapackage.json"
	readmeFile     = "README.md"
)

// A table is one CSV file. It is also its own Table Schema.
type table struct {
	Name        string       `json:"-"`
	Description string       `json:"-"`
	Fields      []field      `json:"fields"`
	PrimaryKey  []string     `json:"primaryKey,omitempty"`
	ForeignKeys []foreignKey `json:"foreignKeys,omitempty"`
}

type field struct {
	Name        string       `json:"name"`
	Type        string       `json:"type"`
	Description string       `json:"description"`
	Constraints *constraints `json:"constraints,omitempty"`
}

type constraints struct {
	Required bool `json:"required"`
}

type foreignKey struct {
	Fields    []string  `json:"fields"`
	Reference reference `json:"reference"`
}

type reference struct {
	Resource string   `json:"resource"`
	Fields   []string `json:"fields"`
}

func (t *table) file() string { return t.Name + ".csv" }

func (t *table) header() []string {
	names := make([]string, len(t.Fields))
	for i, f := range t.Fields {
		names[i] = f.Name
	}
	return names
}

var (
	required    = &constraints{Required: true}
	aForm       = reference{"forms", []string{"form_id"}}
	positionKey = []string{"ruleset", "position"}
	sizeKey     = []string{"ruleset", "size"}
	groupKey    = []string{"ruleset", "size", "components"}
)

// csvFiles are in every dataset.
var csvFiles = []*table{positionsTable, formsTable, optionsTable, coverageTable}

var positionsTable = &table{
	Name:        "positions",
	Description: "One row for each position, in order of ruleset, size, components and position.",
	Fields: []field{
		{"ruleset", "string", "The ruleset, by its shortest name.", required},
		{"position", "string", "The stored spelling, which cgtdb solve reads.", required},
		{"size", "integer", "The ruleset's measure: triangles, cells, counters or edges.", required},
		{"components", "integer", "How many pieces, blocks, heaps or trees it is a sum of; 0 for the empty position.", required},
		{"form_id", "string", "Its canonical form; empty if that was not computed or there is none.", nil},
		{"birthday", "integer", "The height of the form; empty if unknown.", nil},
		{"convention", "string", "The rule for who wins that the outcomes are given under.", required},
		{"outcome", "string", "The outcome class: for three players, the winner when L, C and R start.", required},
		{"value", "string", "The two-player value as CGSuite prints it, or the ruleset's own value.", nil},
		{"g", "string", "The first part of a two-part position.", nil},
		{"x", "string", "The second part of a two-part position.", nil},
		{"g_outcome", "string", "The outcome class of g alone.", nil},
		{"x_outcome", "string", "The outcome class of x alone.", nil},
		{"details", "object", "The further results of a ruleset's own convention, as a JSON object of strings.", nil},
	},
	PrimaryKey:  positionKey,
	ForeignKeys: []foreignKey{{[]string{"form_id"}, aForm}, {groupKey, reference{"coverage", groupKey}}},
}

var formsTable = &table{
	Name:        "forms",
	Description: "One row for each canonical form, in order of players, birthday and id, so that a form follows its options.",
	Fields: []field{
		{"form_id", "string", "A hash of the game tree: the same in every ruleset, database and release.", required},
		{"players", "integer", "The number of players.", required},
		{"birthday", "integer", "The height of the tree.", required},
		{"outcome", "string", "The outcome class under normal play for two players, and under the podium rule for more.", required},
		{"value", "string", "The value as CGSuite prints it; two players only.", nil},
		{"temperature", "number", "The exact temperature, as a decimal; two players only.", nil},
	},
	PrimaryKey: []string{"form_id"},
}

var optionsTable = &table{
	Name:        "options",
	Description: "One row for each option of a form, in the order of the forms, then by player and id.",
	Fields: []field{
		{"form_id", "string", "The form before the move.", required},
		{"player", "string", "Who moves: L or R of two players; L, C or R of three; 1 to 9, then a to q, of more.", required},
		{"option_id", "string", "The form after the move. It need not be the form of any listed position.", required},
	},
	PrimaryKey:  []string{"form_id", "player", "option_id"},
	ForeignKeys: []foreignKey{{[]string{"form_id"}, aForm}, {[]string{"option_id"}, aForm}},
}

var coverageTable = &table{
	Name:        "coverage",
	Description: "One row for each ruleset, size and number of components, in that order.",
	Fields: []field{
		{"ruleset", "string", "The ruleset.", required},
		{"size", "integer", "The size.", required},
		{"components", "integer", "The number of components.", required},
		{"positions", "integer", "How many positions of the group are in the dataset.", required},
		{"complete", "boolean", "Whether those include all that cgtdb enumerate lists for the group.", required},
	},
	PrimaryKey: groupKey,
}

// labelsTable is left out if it would be empty.
var labelsTable = &table{
	Name:        "labels",
	Description: "One row for each label that an imported file, query or family gives a position, in order of ruleset, position and label.",
	Fields: []field{
		{"ruleset", "string", "The ruleset.", required},
		{"position", "string", "The stored spelling.", required},
		{"label", "string", "The label, after an added ' if it begins with =, +, -, @, ' or a tab or line break. Nothing checks it.", required},
		{"parameters", "array", "The numbers of a family's member, as a JSON array.", nil},
	},
	ForeignKeys: []foreignKey{{positionKey, reference{"positions", positionKey}}},
}

// surveyFiles are left out if no size is surveyed. It takes two, since a size may have no class.
var surveyFiles = []*table{surveysTable, surveySizesTable}

var surveysTable = &table{
	Name:        "surveys",
	Description: "One row for each class of the connected positions of a surveyed size, in order of ruleset, size, outcome, birthday and value.",
	Fields: []field{
		{"ruleset", "string", "The ruleset.", required},
		{"size", "integer", "The size.", required},
		{"outcome", "string", "The outcome class under the ruleset's default convention.", required},
		{"birthday", "integer", "The height of the form; empty if unknown.", nil},
		{"value", "string", "The two-player value as CGSuite prints it, or the ruleset's own value.", nil},
		{"temperature", "number", "The exact temperature, as a decimal; two players only.", nil},
		{"positions", "integer", "How many connected positions have all these.", required},
		{"example", "string", "The first of them by bytes, in its stored spelling. It need not be in positions.csv.", required},
	},
	PrimaryKey:  []string{"ruleset", "example"},
	ForeignKeys: []foreignKey{{sizeKey, reference{"survey_sizes", sizeKey}}},
}

var surveySizesTable = &table{
	Name:        "survey_sizes",
	Description: "One row for each surveyed size, in order of ruleset and size.",
	Fields: []field{
		{"ruleset", "string", "The ruleset.", required},
		{"size", "integer", "The size.", required},
		{"positions", "integer", "How many connected positions it has, which is the sum over its classes.", required},
		{"copied", "boolean", "Whether the database that wrote this dataset had only copied the counts from another dataset.", required},
	},
	PrimaryKey: sizeKey,
}
