package session

import (
	"encoding/binary"
	"time"
)

const (
	codecVersion = 1

	// damagedMark is set on a session that could not be decoded. It is not a
	// record, so the next commit drops it.
	damagedMark = "damaged"
)

// recordCodec stores a session as a version byte, the deadline in Unix seconds,
// then each record's name and bytes behind their lengths. scs's default, gob,
// would cost more than the rest of a click.
type recordCodec struct{}

func (recordCodec) Encode(deadline time.Time, values map[string]any) ([]byte, error) {
	data := binary.AppendVarint(append(make([]byte, 0, 2048), codecVersion), deadline.Unix())
	for name, value := range values {
		if record, ok := value.([]byte); ok {
			data = append(binary.AppendUvarint(data, uint64(len(name))), name...)
			data = append(binary.AppendUvarint(data, uint64(len(record))), record...)
		}
	}
	return data, nil
}

// Decode never fails, since an error here would lock the browser out for good.
// It keeps the records before the damage.
func (recordCodec) Decode(data []byte) (time.Time, map[string]any, error) {
	values := map[string]any{}
	deadline, whole := decodeRecords(data, values)
	if !whole {
		values[damagedMark] = true
	}
	return deadline, values, nil
}

func decodeRecords(data []byte, values map[string]any) (deadline time.Time, whole bool) {
	if len(data) == 0 || data[0] != codecVersion {
		return deadline, false
	}
	seconds, n := binary.Varint(data[1:])
	if n <= 0 {
		return deadline, false
	}
	deadline, data = time.Unix(seconds, 0), data[1+n:]
	for len(data) > 0 {
		name, rest, nameWhole := cutField(data)
		record, rest, recordWhole := cutField(rest)
		if !nameWhole || !recordWhole {
			return deadline, false
		}
		values[string(name)], data = record, rest
	}
	return deadline, true
}

func cutField(data []byte) (field, rest []byte, whole bool) {
	length, n := binary.Uvarint(data)
	if n <= 0 || length > uint64(len(data)-n) {
		return nil, nil, false
	}
	end := n + int(length)
	return data[n:end:end], data[end:], true
}
