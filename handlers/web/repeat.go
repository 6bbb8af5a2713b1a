package web

import (
	"encoding/binary"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
)

// A browser may send a click again when a connection drops, and a flag toggled
// twice is wrong. So each post from a page carries click=TAB.NUMBER, and the
// session remembers the last click of the tabs most recently used. A page
// without script has one number for all its buttons, so the same number counts
// as a repeat only if the rest of the form is the same too.
//
// The record is a version byte, then the clicks, newest first, each as three
// 64-bit numbers: the tab's hash, the number, the form's hash.
const (
	clicksRecord   = "clicks"
	clicksVersion  = 1
	clickSize      = 24
	rememberedTabs = 8
)

type click struct{ tab, number, form uint64 }

func (r *Request) click() (c click, numbered bool) {
	tab, digits, _ := strings.Cut(r.Field("click"), ".")
	number, err := strconv.ParseUint(digits, 10, 64)
	if err != nil {
		return click{}, false
	}
	form := hashOf(r.HTTP.URL.Path)
	for name, values := range r.HTTP.Form {
		form += hashOf(name) * hashOf(values...) // a sum, since the order of fields is lost
	}
	return click{hashOf(tab), number, form}, true
}

func hashOf(texts ...string) uint64 {
	hash := fnv.New64a()
	for _, text := range texts {
		hash.Write([]byte(text))
	}
	return hash.Sum64() | 1
}

func (r *Request) lastClicks() []click {
	record := r.Session.Get(clicksRecord)
	if len(record)%clickSize != 1 || record[0] != clicksVersion {
		return nil
	}
	var clicks []click
	for entry := range slices.Chunk(record[1:], clickSize) {
		word := binary.LittleEndian.Uint64
		clicks = append(clicks, click{word(entry), word(entry[8:]), word(entry[16:])})
	}
	return clicks
}

func (r *Request) isRepeat() bool {
	this, numbered := r.click()
	return numbered && slices.ContainsFunc(r.lastClicks(), func(last click) bool {
		return last == this || last.tab == this.tab && last.number > this.number
	})
}

func (r *Request) rememberClick() {
	this, numbered := r.click()
	if !numbered || !r.Session.Changed() {
		return
	}
	others := slices.DeleteFunc(r.lastClicks(), func(last click) bool { return last.tab == this.tab })
	record := []byte{clicksVersion}
	for _, c := range append([]click{this}, others[:min(len(others), rememberedTabs-1)]...) {
		for _, word := range []uint64{c.tab, c.number, c.form} {
			record = binary.LittleEndian.AppendUint64(record, word)
		}
	}
	r.Session.Put(clicksRecord, record)
}
