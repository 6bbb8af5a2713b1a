//go:build !linux

package hashlife

func allocate[T any](count int) []T { return make([]T, count) }

func release[T any]([]T) {}
