package life

import (
	"errors"
	"math/big"
	"strings"
	"unicode"
)

// maxCountBits keeps a pattern that grows at the speed of light within the
// depth that a tree can be stored at.
const maxCountBits = 4000

var (
	errCountSyntax   = errors.New("write the number of generations like 1000, 1,000, 1e18 or 2^30")
	errCountNegative = errors.New("the number of generations cannot be negative, because Life only runs forwards")
	errCountFraction = errors.New("the number of generations must be whole")
	errCountTooLarge = errors.New("the number of generations must be below 2^4000, which is about 1e1204")
)

// ParseCount reads a number of generations, exactly: "1000", "1,000", "1 000",
// "1e18", "2.5e6" or "2^30". It refuses 2^4000 and above.
func ParseCount(text string) (*big.Int, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if strings.HasPrefix(text, "-") {
		return nil, errCountNegative
	}
	text = strings.TrimPrefix(text, "+")
	if base, exponent, ok := strings.Cut(strings.Replace(text, "**", "^", 1), "^"); ok {
		return parsePower(base, exponent)
	}
	if mantissa, exponent, ok := strings.Cut(text, "e"); ok {
		return parseScientific(mantissa, exponent)
	}
	return parseWhole(text)
}

func parsePower(baseText, exponentText string) (*big.Int, error) {
	base, err := parseWhole(baseText)
	if err != nil {
		return nil, err
	}
	exponent, err := parseExponent(exponentText)
	if err != nil {
		return nil, err
	}
	if (base.BitLen()-1)*exponent > maxCountBits {
		return nil, errCountTooLarge
	}
	return withinLimit(power(base, exponent))
}

func parseScientific(mantissa, exponentText string) (*big.Int, error) {
	whole, fraction, _ := strings.Cut(strings.TrimSpace(mantissa), ".")
	if !allDigits(whole + fraction) {
		return nil, errCountSyntax
	}
	count, err := parseWhole(whole + fraction)
	if err != nil {
		return nil, err
	}
	exponent, err := parseExponent(exponentText)
	if err != nil {
		return nil, err
	}
	ten := big.NewInt(10)
	count.Mul(count, power(ten, exponent))
	if _, rest := count.QuoRem(count, power(ten, len(fraction)), new(big.Int)); rest.Sign() != 0 {
		return nil, errCountFraction
	}
	return withinLimit(count)
}

func parseExponent(text string) (int, error) {
	exponent, err := parseWhole(strings.TrimPrefix(text, "+"))
	if err != nil {
		return 0, err
	}
	if exponent.Cmp(big.NewInt(maxCountBits)) > 0 {
		return 0, errCountTooLarge
	}
	return int(exponent.Int64()), nil
}

// parseWhole takes separators only between groups of three digits, since "1,5"
// means one and a half in much of the world.
func parseWhole(text string) (*big.Int, error) {
	if len(text) > 2*maxCountBits {
		return nil, errCountTooLarge
	}
	groups := strings.Split(strings.Map(func(r rune) rune {
		if r == '_' || r == '\'' || unicode.IsSpace(r) {
			return ','
		}
		return r
	}, strings.TrimSpace(text)), ",")
	for i, group := range groups {
		if !allDigits(group) || i > 0 && (len(group) != 3 || len(groups[0]) > 3) {
			return nil, errCountSyntax
		}
	}
	count, _ := new(big.Int).SetString(strings.Join(groups, ""), 10) // only digits are left
	return withinLimit(count)
}

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func power(base *big.Int, exponent int) *big.Int {
	return new(big.Int).Exp(base, big.NewInt(int64(exponent)), nil)
}

func withinLimit(count *big.Int) (*big.Int, error) {
	if count.BitLen() > maxCountBits {
		return nil, errCountTooLarge
	}
	return count, nil
}
