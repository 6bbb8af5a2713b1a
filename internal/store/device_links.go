package store

import (
	"context"
	"time"
)

var sweepDeviceLinks = sweep{"device_links", "key", `expires <= $1`}

// A DeviceLink lets another device into a player's session, once.
type DeviceLink struct {
	Key     string
	Player  string
	Expires time.Time
	Sealed  []byte
}

// AddDeviceLink stores a link, and ends the player's earlier one.
func AddDeviceLink(link DeviceLink) Write {
	return exec(`INSERT INTO device_links (player, key, expires, sealed) VALUES ($1, $2, $3, $4)
		ON CONFLICT (player) DO UPDATE SET key = excluded.key, expires = excluded.expires, sealed = excluded.sealed`,
		link.Player, link.Key, link.Expires.Unix(), link.Sealed)
}

// DeviceLink returns a link without using it up, or ErrNotFound.
func (s *Store) DeviceLink(ctx context.Context, key string, now time.Time) (DeviceLink, error) {
	link, expires := DeviceLink{Key: key}, int64(0)
	err := s.queryRow(ctx, `SELECT player, expires, sealed FROM device_links WHERE key = $1 AND expires > $2`,
		key, now.Unix()).Scan(&link.Player, &expires, &link.Sealed)
	link.Expires = time.Unix(expires, 0)
	return link, err
}

// UseDeviceLink ends a link. It fails with ErrNotFound if someone else came first.
func UseDeviceLink(key string) Write {
	return execOr(ErrNotFound, `DELETE FROM device_links WHERE key = $1`, key)
}
