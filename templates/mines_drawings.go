package templates

import (
	"html/template"
	"strings"
	text "text/template"
)

// drawingFuncs gives pages the board's picture and the counters' digits. These
// hold only numbers and sprite names made in this package, so they go through
// text/template: escaping them took a fifth of a click's time.
func drawingFuncs() (template.FuncMap, error) {
	drawings, err := text.ParseFS(files, "mines/drawings.svg")
	if err != nil {
		return nil, err
	}
	draw := func(name string, view any, likelySize int) (template.HTML, error) {
		var svg strings.Builder
		svg.Grow(likelySize)
		err := drawings.ExecuteTemplate(&svg, name, view)
		return template.HTML(svg.String()), err
	}
	return template.FuncMap{
		"drawBoard":  func(p *MinesPicture) (template.HTML, error) { return draw("mines-picture", p, 6*p.Area()) },
		"drawDigits": func(d readout) (template.HTML, error) { return draw("mines-digits", d, 80*len(d)) },
	}, nil
}
