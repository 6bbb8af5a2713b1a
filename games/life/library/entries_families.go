package library

var manyStates = []Entry{
	{
		Slug: "brain-ship", Name: "Brain ship", Kind: Spaceship, Period: 1, DX: 1,
		About:   "Cells fire once and must then rest, so they can only go forwards. Soups are full of these.",
		aliases: "generations",
	},
	{
		Slug: "brain-diagonal-ship", Name: "Brain diagonal ship", Kind: Spaceship, Period: 4, DX: -1, DY: 1,
		About:   "A slow ship in a rule where nearly everything flies straight, at top speed.",
		aliases: "generations",
	},
	{
		Slug: "brain-rake", Name: "Brain rake", Kind: Puffer, Period: 8, DY: -8, rake: true,
		About:   "Four cells that race off and keep throwing out ships.",
		aliases: "generations",
	},
	{
		Slug: "star-wars-ship", Name: "Star Wars ship", Kind: Spaceship, Period: 1, DX: 1,
		About:   "A bright front with a tail that fades in two steps.",
		aliases: "generations",
	},
	{
		Slug: "star-wars-gun", Name: "Star Wars gun", Kind: Gun, Period: 20,
		About:   "Twelve cells that become a fort, and fire four ships in each period.",
		aliases: "generations",
	},
	{
		Slug: "star-wars-oscillator", Name: "Star Wars oscillator", Kind: Oscillator, Period: 24,
		About:   "Sparks run over a frame that stands firm.",
		aliases: "generations",
	},
	{
		Slug: "frog", Name: "Frog", Kind: Spaceship, Period: 5, DY: 1,
		About:   "Six cells that hop forward one step in five generations.",
		aliases: "generations",
	},
	{
		Slug: "wireworld-clock", Name: "WireWorld clock", Kind: Oscillator, Period: 8,
		About:   "An electron circles a loop of eight cells, and sends a pulse down the wire on each lap.",
		aliases: "circuit",
	},
	{
		Slug: "wireworld-diodes", Name: "WireWorld diodes", Kind: Oscillator, Period: 10,
		About:   "The upper diode lets the pulses through. The lower one faces the other way, and stops them.",
		aliases: "circuit",
	},
	{
		Slug: "wireworld-or", Name: "WireWorld OR gate", Kind: Oscillator, Period: 36,
		About:   "Clocks of 12 and 18 feed a gate that passes a pulse from either: four in each period.",
		aliases: "circuit logic",
	},
	{
		Slug: "wireworld-xor", Name: "WireWorld XOR gate", Kind: Oscillator, Period: 36,
		About:   "Clocks of 12 and 18 feed a gate where pulses that come together cancel: three pass in each period.",
		aliases: "circuit logic",
	},
	{
		Slug: "langtons-ant", Name: "Langton's ant", Kind: Puffer, Period: 104, DX: -2, DY: 2,
		Discoverer: "Christopher Langton",
		About:      "It turns right on an empty cell and left on a full one, and flips each. After 10,000 steps of muddle it builds a road.",
		aliases:    "turmite highway",
	},
	{
		Slug: "construction-arm", Name: "Construction arm", Kind: Machine, Lifespan: 625,
		About:   "Pulses on two tapes push out an arm, which builds a row of six cells as it draws back. Von Neumann's machines copy themselves this way.",
		aliases: "jvn constructor",
	},
	{
		Slug: "glider-trail", Name: "Glider with a trail", Kind: Spaceship, Period: 4, DX: 1, DY: 1,
		About:   "A History rule is Life that remembers each cell that has been alive.",
		aliases: "history",
	},
	{
		Slug: "gun-and-wall", Name: "Gun and wall", Kind: Machine, Lifespan: 61,
		About:   "History's grey cells kill whatever comes beside them, so these gliders go no further.",
		aliases: "history",
	},
}

var otherNeighbourhoods = []Entry{
	{
		Slug: "bosco", Name: "Bosco", Kind: Oscillator, Period: 166,
		About:   "Each cell looks five cells away, and this blob swims off, turns round and comes back.",
		aliases: "larger than life ltl",
	},
	{
		Slug: "bosco-bug", Name: "Bug", Kind: Spaceship, Period: 6, DX: -5,
		About:   "A hollow blob. Bosco's rule has them at many speeds.",
		aliases: "larger than life ltl",
	},
	{
		Slug: "bosco-knight", Name: "Slanting bug", Kind: Spaceship, Period: 4, DX: -2, DY: -1,
		About:   "It moves like a knight in chess, which in Life takes hundreds of cells.",
		aliases: "larger than life ltl knightship",
	},
	{
		Slug: "minibug", Name: "Minibug", Kind: Spaceship, Period: 5, DY: 1,
		About:   "Eleven cells, each of which counts the 24 around it.",
		aliases: "hrot",
		family:  "HROT",
	},
	{
		Slug: "cross-dart", Name: "Cross dart", Kind: Spaceship, Period: 1, DX: 1,
		About:   "Here a cell sees only along its row and its column, three cells each way.",
		aliases: "hrot",
		family:  "HROT",
	},
	{
		Slug: "rule-30", Name: "Rule 30", Kind: Growth,
		About:   "Each row is made from the one above. From one cell comes a middle column that looks random.",
		aliases: "wolfram elementary one-dimensional",
		family:  "Wolfram",
	},
	{
		Slug: "rule-90", Name: "Rule 90", Kind: Growth,
		About:   "A cell is born under exactly one live corner, and that draws Sierpiński's triangle.",
		aliases: "wolfram elementary one-dimensional sierpinski",
		family:  "Wolfram",
	},
	{
		Slug: "rule-110", Name: "Rule 110", Kind: Growth,
		About:   "It grows only to the left. With the right first row, this rule can compute anything.",
		aliases: "wolfram elementary one-dimensional",
		family:  "Wolfram",
	},
	{
		Slug: "tooms-island", Name: "Toom's island", Kind: Methuselah, Lifespan: 52, Vanishes: true,
		About:  "Each cell sides with the majority of itself, north and east. That wears an island away from one corner.",
		family: "MAP",
	},
	{
		Slug: "lopsided-copier", Name: "Lopsided copier", Kind: Replicator, Period: 8,
		About:  "A cell changes if just one of north and west is alive, so any shape is copied east and south.",
		family: "MAP",
	},
}
