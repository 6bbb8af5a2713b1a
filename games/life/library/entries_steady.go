package library

var stillLifes = []Entry{
	{
		Slug: "block", Name: "Block", Kind: StillLife, Period: 1,
		About:   "The commonest thing that a soup leaves behind, and a part of countless machines.",
		apgcode: "xs4_33",
	},
	{
		Slug: "beehive", Name: "Beehive", Kind: StillLife, Period: 1,
		About:   "Second only to the block in the ash of a soup, where it often comes in fours.",
		apgcode: "xs6_696",
	},
	{
		Slug: "loaf", Name: "Loaf", Kind: StillLife, Period: 1,
		About:   "A lopsided ring that turns up in nearly every soup.",
		apgcode: "xs7_2596",
	},
	{
		Slug: "boat", Name: "Boat", Kind: StillLife, Period: 1,
		About:   "No other still life has exactly five cells.",
		apgcode: "xs5_253",
	},
	{
		Slug: "tub", Name: "Tub", Kind: StillLife, Period: 1,
		About:   "Four cells around a hole. Add one in a corner and you have a boat.",
		apgcode: "xs4_252",
	},
	{
		Slug: "ship", Name: "Ship", Kind: StillLife, Period: 1,
		About:   "A boat with two bows. Despite its name, it goes nowhere.",
		apgcode: "xs6_356",
	},
	{
		Slug: "pond", Name: "Pond", Kind: StillLife, Period: 1,
		About:   "A round rim of eight cells, which two gliders can make.",
		apgcode: "xs8_6996",
	},
	{
		Slug: "long-boat", Name: "Long boat", Kind: StillLife, Period: 1,
		About:   "A boat stretched by one step. It can be stretched as far as you like.",
		apgcode: "xs7_25ac",
	},
	{
		Slug: "barge", Name: "Barge", Kind: StillLife, Period: 1,
		About:   "A tub stretched by one step along its diagonal.",
		apgcode: "xs6_25a4",
	},
	{
		Slug: "snake", Name: "Snake", Kind: StillLife, Period: 1,
		About:   "Tiny, yet a soup very seldom makes one.",
		apgcode: "xs6_bd",
	},
	{
		Slug: "aircraft-carrier", Name: "Aircraft carrier", Kind: StillLife, Period: 1,
		About:   "Two pieces that do not touch, though each needs the other to stay still.",
		apgcode: "xs6_39c",
	},
	{
		Slug: "eater", Name: "Eater", Kind: StillLife, Period: 1,
		About:   "Swallows a glider that hits it just so, and mends itself. Stamp one in front of a gun.",
		apgcode: "xs7_178c",
		aliases: "fishhook",
	},
}

var oscillators = []Entry{
	{
		Slug: "blinker", Name: "Blinker", Kind: Oscillator, Period: 2,
		Discoverer: "John Conway", Year: 1970,
		About:   "Three cells in a row, now flat and now upright.",
		apgcode: "xp2_7",
	},
	{
		Slug: "toad", Name: "Toad", Kind: Oscillator, Period: 2,
		Discoverer: "Simon Norton", Year: 1970,
		About:   "Two rows of three that puff up and sink back.",
		apgcode: "xp2_7e",
	},
	{
		Slug: "beacon", Name: "Beacon", Kind: Oscillator, Period: 2,
		Discoverer: "John Conway", Year: 1970,
		About:   "Two blocks whose touching corners flash.",
		apgcode: "xp2_318c",
	},
	{
		Slug: "clock", Name: "Clock", Kind: Oscillator, Period: 2,
		Discoverer: "Simon Norton", Year: 1970,
		About:   "Six cells that tick to and fro around a fixed pair.",
		apgcode: "xp2_2a54",
	},
	{
		Slug: "phoenix", Name: "Phoenix", Kind: Oscillator, Period: 2,
		Year:    1971,
		About:   "Every one of its cells dies at every step, and still it lives on.",
		apgcode: "xp2_882030kgz010602",
	},
	{
		Slug: "pulsar", Name: "Pulsar", Kind: Oscillator, Period: 3,
		Discoverer: "John Conway", Year: 1970,
		About:   "Large and ornate, yet ordinary soups make it by themselves.",
		apgcode: "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
	},
	{
		Slug: "caterer", Name: "Caterer", Kind: Oscillator, Period: 3,
		Discoverer: "Dean Hickerson", Year: 1989,
		About:   "No oscillator of its period is smaller.",
		apgcode: "xp3_4hh186z07",
	},
	{
		Slug: "pinwheel", Name: "Pinwheel", Kind: Oscillator, Period: 4,
		Discoverer: "Simon Norton", Year: 1970,
		About:   "A bent hand turns inside a case that four blocks hold together.",
		apgcode: "xp4_gg0g88bbgz11078c9a7066zy033",
	},
	{
		Slug: "mold", Name: "Mold", Kind: Oscillator, Period: 4,
		Discoverer: "Achim Flammenkamp", Year: 1988,
		About:   "A fuzz that flickers on the side of a loaf.",
		apgcode: "xp4_37bkic",
		aliases: "mould",
	},
	{
		Slug: "octagon-2", Name: "Octagon 2", Kind: Oscillator, Period: 5,
		Discoverer: "Sol Goodman and Arthur Taber", Year: 1971,
		About:   "A ring that breathes in and out.",
		apgcode: "xp5_idiidiz01w1",
	},
	{
		Slug: "fumarole", Name: "Fumarole", Kind: Oscillator, Period: 5,
		Discoverer: "Dean Hickerson", Year: 1989,
		About:   "A small volcano that throws out a pair of sparks.",
		apgcode: "xp5_3pmwmp3zx11",
	},
	{
		Slug: "unix", Name: "Unix", Kind: Oscillator, Period: 6,
		Discoverer: "Dave Buckingham", Year: 1976,
		About:   "Two blocks take turns to gnaw at what lies between them.",
		apgcode: "xp6_ccb7w66z066",
	},
	{
		Slug: "burloaferimeter", Name: "Burloaferimeter", Kind: Oscillator, Period: 7,
		Discoverer: "Dave Buckingham", Year: 1972,
		About:   "A few restless cells, walled in by ones that never change.",
		apgcode: "xp7_0g88b5oz1255kk3033zy011",
	},
	{
		Slug: "figure-eight", Name: "Figure eight", Kind: Oscillator, Period: 8,
		Discoverer: "Simon Norton", Year: 1970,
		About:   "Its shape and its period are the same figure.",
		apgcode: "xp8_gk2gb3z11",
	},
	{
		Slug: "koks-galaxy", Name: "Kok's galaxy", Kind: Oscillator, Period: 8,
		Discoverer: "Jan Kok", Year: 1971,
		About:   "Four arms that curl up, scatter and gather again.",
		apgcode: "xp8_4b23021eaz57840c4d2",
	},
	{
		Slug: "snacker", Name: "Snacker", Kind: Oscillator, Period: 9,
		Discoverer: "Mark Niemiec", Year: 1972,
		About:   "Four eaters nibble at a pentadecathlon and hurry it along.",
		apgcode: "xp9_32acxca23zy04r4zy04r4zo8a6x6a8o",
	},
	{
		Slug: "tumbler", Name: "Tumbler", Kind: Oscillator, Period: 14,
		Discoverer: "George Collins", Year: 1970,
		About:   "Turns upside down every seven generations.",
		apgcode: "xp14_j9d0d9j",
	},
	{
		Slug: "pentadecathlon", Name: "Pentadecathlon", Kind: Oscillator, Period: 15,
		Discoverer: "John Conway", Year: 1970,
		About:   "What a plain row of ten cells turns into.",
		apgcode: "xp15_4r4z4r4",
	},
	{
		Slug: "achims-p16", Name: "Achim's p16", Kind: Oscillator, Period: 16,
		Discoverer: "Achim Flammenkamp", Year: 1994,
		About:   "Four matching corners chase each other round.",
		apgcode: "xp16_g8cgx7964z1110gy08kkczw1347y01",
	},
	{
		Slug: "queen-bee-shuttle", Name: "Queen bee shuttle", Kind: Oscillator, Period: 30,
		Discoverer: "Bill Gosper", Year: 1970,
		About:   "The bee lays a beehive at each turn, and the ends clear it away. Two of them make a gun.",
		apgcode: "xp30_32aczw8kqrqk8zzzy033",
	},
	{
		Slug: "twin-bees-shuttle", Name: "Twin bees shuttle", Kind: Oscillator, Period: 46,
		Discoverer: "Bill Gosper", Year: 1971,
		About:   "A pair of bees flies back and forth in a shower of sparks.",
		apgcode: "xp46_66w33y133w66zzzx3547x7453zzy033",
	},
	{
		Slug: "gabriels-p138", Name: "Gabriel's p138", Kind: Oscillator, Period: 138,
		Discoverer: "Gabriel Nivasch", Year: 2002,
		About:   "It looks like an explosion until, at last, it is back where it began.",
		apgcode: "xp138_w8gw259r84z79431y1go4iszx42rik8w12",
	},
}
