package templates

// A DeviceLink is the page of a one-time link.
type DeviceLink struct {
	Page          Page
	Path, Address string
	Own           bool // the visitor made it, and is to pass it on
	Minutes       int  // until it runs out
	Coming, Here  Holdings
	Linked        int // how many other devices share the visitor's session, and come along
}

// Local reports whether the address leads nowhere on any other machine.
func (l DeviceLink) Local() bool { return loopback.MatchString(l.Address) }

// QR gives the address for a phone's camera, or nil if it is too long.
func (l DeviceLink) QR() *QRCode { return qrCodeOf(l.Address) }
