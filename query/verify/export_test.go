package verify

// AsIfLarge lowers the bounds, so that a few thousand rows take several passes, and a quick run reads only some of them.
func AsIfLarge(options Options) Options {
	options.bounds = bounds{hashes: 500, rangePages: 16, suspects: 20, counted: 500, samplePages: 25, lookUps: 40}
	return options
}
