package testenv

import (
	"math/rand/v2"
	"net"
	"strconv"
	"testing"
)

// FindPort returns a free port on loopback, for a program that cannot choose its
// own. It is below those that the system hands out, from 32768 up, since any
// other test could be given one of those while the program starts.
func FindPort() (port string, err error) {
	const lowest, count = 20_000, 12_000
	for range 100 {
		port = strconv.Itoa(lowest + rand.IntN(count))
		var listener net.Listener
		listener, err = net.Listen("tcp", "127.0.0.1:"+port)
		if err == nil {
			return port, listener.Close()
		}
	}
	return "", err
}

// FreePort is [FindPort], and ends the test if there is none.
func FreePort(t testing.TB) string {
	t.Helper()
	port, err := FindPort()
	if err != nil {
		t.Fatal(err)
	}
	return port
}
